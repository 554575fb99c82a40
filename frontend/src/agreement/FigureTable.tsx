import type { Api } from "../api/types";
import { numeric, Table } from "../components/Table";
import { EstimateValue, formatInterval, Reasons, reasonsOf } from "../overview/estimates";
import { listed } from "../text/lists";
import { formatCount } from "../text/numbers";
import { COEFFICIENTS, optionsOf } from "./wording";

export type Measures = [name: string, figure: Api["Figure"], format?: (value: number) => string][];

/** With a decimal, or a rare label's prevalence would read as none. */
export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

export function coefficientsOf(figures: Api["Coefficients"]): Measures {
  return optionsOf(COEFFICIENTS).map(({ value, label }) => [label, figures[value]]);
}

/** Terms near 1 need the third digit to give back their coefficient. */
function term(value: number | null): string {
  return value === null ? "" : value.toFixed(3);
}

/** Measures in full, under a heading for each group. */
export function FigureTable({ label, groups }: { label: string; groups: [string, Measures][] }) {
  const all = groups.flatMap(([, measures]) => measures);
  const reasons = reasonsOf(all.map(([, figure]) => figure));
  const methods = [...new Set(all.flatMap(([, { method }]) => method ?? []))];
  const columns = ["Value", "95% interval", "Observed", "Expected", "n"].map(numeric);
  return (
    <div className="figure-table stack tight">
      <Table label={label} columns={["Measure", ...columns]}>
        {groups.flatMap(([group, measures]) => [
          <tr key={group} className="group">
            <th colSpan={6}>{group}</th>
          </tr>,
          ...measures.map(([name, figure, format]) => (
            <tr key={`${group} ${name}`}>
              <th scope="row">
                {name}
                {figure.method && " †"}
              </th>
              <td className="number">
                <EstimateValue estimate={figure} reasons={reasons} format={format} />
              </td>
              <td className="number muted">{formatInterval(figure, format)}</td>
              <td className="number muted">{term(figure.observed)}</td>
              <td className="number muted">{term(figure.expected)}</td>
              <td className="number muted">{formatCount(figure.n)}</td>
            </tr>
          )),
        ])}
      </Table>
      <p className="muted small">
        Observed and expected are agreement for a kappa, and disagreement for an alpha.
      </p>
      {methods.length > 0 && <p className="muted small">† This is {listed(methods)}.</p>}
      <Reasons reasons={reasons} />
    </div>
  );
}
