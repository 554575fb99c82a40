import type { Api } from "../api/types";
import { numeric, Table } from "../components/Table";
import { formatMoment } from "../text/dates";
import { counted, formatCount } from "../text/numbers";
import { EstimateCell, Reasons, reasonsOf } from "./estimates";
import { BASES, SCORES } from "./scores";

const COLUMNS = [
  "Iteration",
  numeric("Answered"),
  numeric("Queued"),
  ...SCORES.map(({ name }) => numeric(name)),
  numeric("Scored on"),
];

export function IterationTable({ iterations }: { iterations: Api["Iteration"][] }) {
  const newestFirst = iterations.toReversed();
  const reasons = reasonsOf(
    newestFirst.flatMap(({ evaluation }) => SCORES.map(({ key }) => evaluation[key])),
  );
  return (
    <details className="iterations">
      <summary className="small">Table of {counted(iterations.length, "iteration")}</summary>
      <Table label="Iterations" columns={COLUMNS}>
        {newestFirst.map(({ number, created_at, answered_units, queued, evaluation }) => (
          <tr key={number}>
            <th scope="row" title={formatMoment(created_at)}>
              {number}
            </th>
            <td className="number">{formatCount(answered_units)}</td>
            <td className="number">{formatCount(queued)}</td>
            {SCORES.map(({ key }) => (
              <EstimateCell key={key} estimate={evaluation[key]} reasons={reasons} />
            ))}
            <td className="number">
              {BASES[evaluation.basis]}
              <small>n = {formatCount(evaluation.f1.n)}</small>
            </td>
          </tr>
        ))}
      </Table>
      <Reasons reasons={reasons} />
    </details>
  );
}
