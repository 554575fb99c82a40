import "./quality.css";

import type { ReactNode } from "react";

import type { Api } from "../api/types";
import { asSentence, Undefined } from "../overview/estimates";
import { formatCount } from "../text/numbers";

type Format = (value: number) => string;

/** The interval, if there is one, and n. */
export function spreadOf({ low, high, n }: Api["Figure"], format: Format): string[] {
  const interval = low === null || high === null ? [] : [`${format(low)} to ${format(high)}`];
  return [...interval, `n = ${formatCount(n)}`];
}

interface FigureCellProps {
  figure: Api["Figure"];
  /** The table's footnotes. */
  reasons: string[];
  format: Format;
  /** Wraps the value in what opens the units behind it. */
  opener?: (value: string) => ReactNode;
}

export function FigureCell({ figure, reasons, format, opener = String }: FigureCellProps) {
  const { value, reason } = figure;
  if (value === null) {
    return (
      <td className="number small">
        <Undefined estimate={figure} reasons={reasons} />
      </td>
    );
  }
  return (
    <td className="number figure-cell" data-thin={reason ? "" : undefined}>
      {opener(format(value))}
      {reason && <sup title={asSentence(reason)}> {reasons.indexOf(reason) + 1}</sup>}
      {spreadOf(figure, format).map((line) => (
        <small key={line}>{line}</small>
      ))}
      {reason && <small>too little data</small>}
    </td>
  );
}
