import type { Estimate } from "../api/types";
import { numeric } from "../components/Table";
import { useFold } from "../components/useFold";
import { WideTable } from "../components/WideTable";
import { formatEstimate, formatInterval, Reasons, reasonsOf } from "../overview/estimates";
import { counted } from "../text/numbers";
import { ShareCell } from "./ShareCell";
import { formatPoints, isExact, leavesOutZero, type Result } from "./wording";

const MOST_ROWS = 8;

export function GroupsTable({
  result: { labels, groups },
  field,
}: {
  result: Result;
  field: string;
}) {
  const { shown, toggle } = useFold(labels, MOST_ROWS);
  const rows = shown.map((label) => ({
    label,
    cells: groups.flatMap((group) => group.labels.filter(({ id }) => id === label.id)),
  }));
  const reasons = reasonsOf(rows.flatMap(({ cells }) => cells.map(({ prevalence }) => prevalence)));
  const columns = groups.map(({ value, units }) =>
    numeric(`${value} (${counted(units, "unit").replace(" ", "\u00a0")})`),
  );
  return (
    <>
      <p className="muted small">
        Under each share are its 95% interval, and its difference from the rest.
      </p>
      <WideTable label={`Share of units by ${field}`} columns={["Label", ...columns]}>
        {rows.map(({ label, cells }) => (
          <tr key={label.id}>
            <th scope="row">
              <bdi>{label.path}</bdi>
            </th>
            {cells.map(({ prevalence, difference }, place) => (
              <ShareCell key={place} estimate={prevalence} reasons={reasons}>
                {prevalence.value !== null && <Difference estimate={difference} />}
              </ShareCell>
            ))}
          </tr>
        ))}
      </WideTable>
      <Reasons reasons={reasons} />
      {toggle}
    </>
  );
}

function Difference({ estimate }: { estimate: Estimate }) {
  if (estimate.value === null) return <small>too few of the rest to compare</small>;
  const points = formatEstimate(estimate, formatPoints);
  if (isExact(estimate)) return <small>{points} points</small>;
  const text = `${points} (${formatInterval(estimate, formatPoints)})`;
  return <small>{leavesOutZero(estimate) ? <mark>{text}</mark> : text}</small>;
}
