import "./estimates.css";

import type { Estimate } from "../api/types";
import { Figure } from "../components/Figure";
import { formatCount, formatScore } from "../text/numbers";

export function formatInterval({ low, high }: Estimate, format = formatScore): string {
  return low === null || high === null ? "" : `${format(low)} to ${format(high)}`;
}

/** It has a value, but too little data to be relied on. */
export function isThin({ value, reason }: Estimate): boolean {
  return value !== null && Boolean(reason);
}

/** A thin value is in parentheses, which survive printing and copying. */
export function formatEstimate(estimate: Estimate, format = formatScore): string {
  if (estimate.value === null) return "undefined";
  return isThin(estimate) ? `(${format(estimate.value)})` : format(estimate.value);
}

/** The server words some reasons as clauses and others as sentences. */
export function asSentence(reason: string): string {
  return reason.charAt(0).toUpperCase() + reason.slice(1).replace(/\.?$/, ".");
}

/** The distinct reasons why some of these are undefined or thin, so that each is printed only once. */
export function reasonsOf(estimates: Estimate[]): string[] {
  return [...new Set(estimates.flatMap(({ reason }) => reason ?? []))];
}

interface UndefinedProps {
  estimate: Estimate;
  reasons: string[];
}

export function Undefined({ estimate: { reason }, reasons }: UndefinedProps) {
  return (
    <span className="muted" title={reason ? asSentence(reason) : undefined}>
      undefined{reason && <sup> {reasons.indexOf(reason) + 1}</sup>}
    </span>
  );
}

/** The value alone, with the number of its reason if it is thin or undefined. */
export function EstimateValue(props: UndefinedProps & { format?: typeof formatScore }) {
  const { estimate, reasons, format = formatScore } = props;
  const { value, reason } = estimate;
  if (value === null) return <Undefined estimate={estimate} reasons={reasons} />;
  if (!reason) return format(value);
  return (
    <span className="thin" title={asSentence(reason)}>
      {formatEstimate(estimate, format)}
      <sup> {reasons.indexOf(reason) + 1}</sup>
    </span>
  );
}

export function Reasons({ reasons }: { reasons: string[] }) {
  if (reasons.length === 0) return null;
  return (
    <ol className="bullets muted small" aria-label="Why figures are undefined or in parentheses">
      {reasons.map((reason) => (
        <li key={reason}>{asSentence(reason)}</li>
      ))}
    </ol>
  );
}

export function EstimateFigure({ name, estimate }: { name: string; estimate: Estimate }) {
  if (estimate.value === null) {
    return (
      <Figure name={name} value={<span className="figure-aside">undefined</span>}>
        {asSentence(estimate.reason ?? "")}
      </Figure>
    );
  }
  const value = formatEstimate(estimate);
  return (
    <Figure name={name} value={estimate.reason ? <span className="thin">{value}</span> : value}>
      {formatInterval(estimate)} · n = {formatCount(estimate.n)}
      {estimate.reason && <p>{asSentence(estimate.reason)}</p>}
    </Figure>
  );
}

/** A table cell with the value above its interval. */
export function EstimateCell({ estimate, reasons }: UndefinedProps) {
  return (
    <td className="number estimate">
      <EstimateValue estimate={estimate} reasons={reasons} />
      <small>{formatInterval(estimate)}</small>
    </td>
  );
}
