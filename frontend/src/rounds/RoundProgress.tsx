import type { Api } from "../api/types";
import { Badge } from "../components/Badge";
import { Button } from "../components/Button";
import { ProgressBar } from "../components/ProgressBar";
import { ACTIONS, numeric, Table } from "../components/Table";
import { formatMoment } from "../text/dates";
import { formatCount } from "../text/numbers";

type Part = Api["Part"];

function isDone({ quota, answered }: Part): boolean {
  return quota !== null && answered >= quota;
}

export function RoundProgress(props: { people: Part[]; onHandOn?: (part: Part) => void }) {
  const { people, onHandOn } = props;
  const limited = people.some(({ quota }) => quota !== null);
  const absentFirst = [...people].sort((a, b) => Number(b.absent) - Number(a.absent));
  return (
    <Table
      label="Progress in this round"
      columns={[
        "Person",
        numeric("Answered"),
        ...(limited ? ["Progress"] : []),
        "Last active",
        ...(onHandOn ? [ACTIONS] : []),
      ]}
    >
      {absentFirst.map((part) => (
        <tr key={part.annotator}>
          <th scope="row">
            <bdi>{part.name}</bdi> {part.absent && <Badge tone="warning">Absent</Badge>}
            {part.practising && <Badge tone="warning">Has not passed practice</Badge>}
            {isDone(part) && part.answered > 0 && <Badge tone="success">Done</Badge>}
            {part.included && part.quota === 0 && <Badge>No work in this round</Badge>}
            {!part.included && <Badge>No longer in this round</Badge>}
          </th>
          <td className="number">
            {formatCount(part.answered)}
            {part.quota !== null && ` of ${formatCount(part.quota)}`}
          </td>
          {limited && (
            <td className="quota-bar">
              {Boolean(part.quota) && (
                <ProgressBar
                  label={`Quota of ${part.name}`}
                  value={part.answered}
                  max={part.quota ?? 0}
                />
              )}
            </td>
          )}
          <td className="muted">{part.last_active ? formatMoment(part.last_active) : "not yet"}</td>
          {onHandOn && (
            <td className="actions">
              {part.included && !isDone(part) && (
                <Button
                  compact
                  variant={part.absent ? "plain" : "quiet"}
                  aria-label={`Hand on the work of ${part.name}`}
                  onClick={() => onHandOn(part)}
                >
                  Hand on
                </Button>
              )}
            </td>
          )}
        </tr>
      ))}
    </Table>
  );
}
