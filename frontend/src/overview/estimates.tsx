import type { Estimate } from "../api/types";
import { Figure } from "../components/Figure";
import { formatCount, formatScore } from "../text/numbers";

export function formatInterval({ low, high }: Estimate): string {
  return low === null || high === null ? "" : `${formatScore(low)} to ${formatScore(high)}`;
}

/** The server words some reasons as clauses and others as sentences. */
export function asSentence(reason: string): string {
  return reason.charAt(0).toUpperCase() + reason.slice(1).replace(/\.?$/, ".");
}

/** The distinct reasons why some of these are undefined, so that each is printed only once. */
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

export function Reasons({ reasons }: { reasons: string[] }) {
  if (reasons.length === 0) return null;
  return (
    <ol className="bullets muted small" aria-label="Why figures are undefined">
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
  return (
    <Figure name={name} value={formatScore(estimate.value)}>
      {formatInterval(estimate)} · n = {formatCount(estimate.n)}
    </Figure>
  );
}

/** A table cell with the value above its interval. */
export function EstimateCell({ estimate, reasons }: UndefinedProps) {
  return (
    <td className="number estimate">
      {estimate.value === null ? (
        <Undefined estimate={estimate} reasons={reasons} />
      ) : (
        formatScore(estimate.value)
      )}
      <small>{formatInterval(estimate)}</small>
    </td>
  );
}
