import "./wideTable.css";

import type { ComponentProps } from "react";

import { Table } from "./Table";

/** A table with a column for each of many things, which the keyboard can scroll sideways. */
export function WideTable(props: ComponentProps<typeof Table>) {
  return (
    <div className="wide-table" role="group" aria-label={props.label} tabIndex={0}>
      <Table {...props} />
    </div>
  );
}
