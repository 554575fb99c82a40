import { useState } from "react";

import type { Layer } from "../api/types";
import { Button } from "../components/Button";
import { Field } from "../components/Field";
import { Table } from "../components/Table";
import { Reasons, reasonsOf } from "../overview/estimates";
import { fold } from "../text/fold";
import { listed } from "../text/lists";
import { AnnotatorRow } from "./AnnotatorRow";
import {
  type Column,
  EMPTY_BECAUSE,
  figureOf,
  isEmpty,
  type Order,
  sorted,
  TITLES,
} from "./columns";
import type { Against, Person } from "./requests";

const AT_FIRST = 20;
const COLUMNS = Object.keys(TITLES) as Column[];

interface AnnotatorTableProps {
  projectId: number;
  people: Person[];
  layer: Layer | undefined;
  onOpen: (person: Person, against: Against) => void;
}

export function AnnotatorTable({ projectId, people, layer, onOpen }: AnnotatorTableProps) {
  const [order, setOrder] = useState<Order>({ by: "name", rising: true });
  const [typed, setTyped] = useState("");
  const [all, setAll] = useState(false);
  const found = people.filter(({ name }) => fold(name).includes(fold(typed.trim())));
  const shown = sorted(found, order).slice(0, all ? undefined : AT_FIRST);
  const empty = COLUMNS.filter((column) => isEmpty(people, column));
  const columns = COLUMNS.filter((column) => !empty.includes(column));
  const reasons = reasonsOf(
    shown.flatMap((each) => columns.flatMap((column) => figureOf(each, column) ?? [])),
  );

  function sortable(by: Order["by"]) {
    const [title, current] = [by === "name" ? "Annotator" : TITLES[by], order.by === by];
    const content = (
      <button
        type="button"
        className="sorter"
        aria-label={`Sort by ${title}${current ? `, now ${order.rising ? "rising" : "falling"}` : ""}`}
        onClick={() => setOrder({ by, rising: !current || !order.rising })}
      >
        {title}
        {current && (order.rising ? "\u00a0↑" : "\u00a0↓")}
      </button>
    );
    return { title, content, className: by === "name" ? undefined : "number" };
  }

  return (
    <div className="annotator-table stack">
      {people.length > AT_FIRST && (
        <Field
          label="Find an annotator"
          type="search"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      )}
      <Table
        label="Annotators"
        columns={[sortable("name"), ...columns.map(sortable), "Labels over- and under-used"]}
      >
        {shown.map((person) => (
          <AnnotatorRow
            key={person.id}
            {...{ projectId, person, columns, layer, reasons }}
            onOpen={(against) => onOpen(person, against)}
          />
        ))}
      </Table>
      {found.length === 0 && <p className="muted">Nobody has such a name.</p>}
      {found.length > AT_FIRST && (
        <div className="row">
          <Button compact onClick={() => setAll(!all)}>
            {all ? `Show the first ${AT_FIRST}` : `Show all ${found.length}`}
          </Button>
        </div>
      )}
      <Reasons reasons={reasons} />
      {empty.length > 0 && (
        <p className="muted small">
          Empty columns are left out: so far{" "}
          {listed(empty.flatMap((column) => EMPTY_BECAUSE[column] ?? []))}.
        </p>
      )}
    </div>
  );
}
