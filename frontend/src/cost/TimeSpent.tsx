import { useState } from "react";

import type { Api } from "../api/types";
import { Button, buttonClass } from "../components/Button";
import { Card } from "../components/Card";
import { Figure } from "../components/Figure";
import { numeric, Table } from "../components/Table";
import { asSentence, Reasons, reasonsOf } from "../overview/estimates";
import { FigureCell, spreadOf } from "../quality/FigureCell";
import { formatCount } from "../text/numbers";
import { formatAmount } from "./amounts";

const AT_FIRST = 20;
const COLUMNS = [
  "Timed answers",
  "Seconds per unit",
  "Median seconds",
  "Hours coding",
  "Hours in meetings",
];

function Pace({ name, figure }: { name: string; figure: Api["Figure"] }) {
  const { value, reason } = figure;
  const text = value === null ? "undefined" : formatAmount(value);
  return (
    <Figure name={name} value={reason ? <span className="figure-aside">{text}</span> : text}>
      {value !== null && <p>{spreadOf(figure, formatAmount).join(" · ")}</p>}
      {reason && asSentence(reason)}
    </Figure>
  );
}

export function TimeSpent({ cost }: { cost: Api["Cost"] }) {
  return (
    <Card title="So far">
      <dl className="figures">
        <Pace name="Mean seconds per unit" figure={cost.seconds_per_unit} />
        <Pace name="Mean seconds per word" figure={cost.seconds_per_word} />
        <Figure name="Hours coding" value={formatAmount(cost.hours)}>
          {cost.median_seconds !== null &&
            `The median answer takes ${formatAmount(cost.median_seconds)} s`}
        </Figure>
        <Figure name="Hours in meetings" value={formatAmount(cost.meeting_hours)}>
          Of everyone together
        </Figure>
      </dl>
    </Card>
  );
}

export function HoursPerPerson({
  projectId,
  people,
}: {
  projectId: number;
  people: Api["PersonCost"][];
}) {
  const [all, setAll] = useState(false);
  const spent = (person: Api["PersonCost"]) => person.hours + person.meeting_hours;
  const busy = people.filter(spent).sort((a, b) => spent(b) - spent(a));
  const shown = busy.slice(0, all ? undefined : AT_FIRST);
  const reasons = reasonsOf(shown.map((person) => person.seconds_per_unit));
  if (busy.length === 0) {
    return (
      <Card title="Hours per person">
        <p className="muted">Time is measured as people annotate here. Nobody has any yet.</p>
      </Card>
    );
  }
  return (
    <Card
      title="Hours per person"
      intro="Hours include skips, corrections, practice and checks."
      actions={
        <a
          download
          className={buttonClass({ compact: true })}
          href={`/api/projects/${projectId}/cost/table`}
        >
          Download CSV
        </a>
      }
    >
      <Table label="Hours per person" columns={["Person", ...COLUMNS.map(numeric)]}>
        {shown.map((person) => (
          <tr key={person.id}>
            <th scope="row">
              <bdi>{person.name}</bdi>
            </th>
            <td className="number">{formatCount(person.timed)}</td>
            <FigureCell figure={person.seconds_per_unit} reasons={reasons} format={formatAmount} />
            <td className="number">
              {person.median_seconds === null ? "—" : formatAmount(person.median_seconds)}
            </td>
            <td className="number">{formatAmount(person.hours)}</td>
            <td className="number">{formatAmount(person.meeting_hours)}</td>
          </tr>
        ))}
      </Table>
      {busy.length > AT_FIRST && (
        <div className="row">
          <Button compact onClick={() => setAll(!all)}>
            {all ? `Show the first ${AT_FIRST}` : `Show all ${busy.length}`}
          </Button>
        </div>
      )}
      <Reasons reasons={reasons} />
    </Card>
  );
}
