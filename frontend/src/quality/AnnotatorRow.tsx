import { Link } from "wouter";

import type { Layer } from "../api/types";
import { Badge } from "../components/Badge";
import { projectPath } from "../projects/addresses";
import { formatCount, formatScore, formatShare } from "../text/numbers";
import { FigureCell } from "./FigureCell";
import { PracticeBadge } from "./PracticeBadge";
import type { Against, Person } from "./requests";

interface AnnotatorRowProps {
  projectId: number;
  person: Person;
  layer: Layer | undefined;
  reasons: string[];
  onOpen: (against: Against) => void;
}

function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function AnnotatorRow({ projectId, person, layer, reasons, onOpen }: AnnotatorRowProps) {
  const { id, name, practice, leanings } = person;
  const opener = (against: Against) => (value: string) => (
    <button
      type="button"
      className="figure-opener"
      aria-label={`${value}: ${against} of ${name}`}
      onClick={() => onOpen(against)}
    >
      {value}
    </button>
  );
  const score = (against: Exclude<Against, "practice">) => (
    <FigureCell
      figure={person[against]}
      reasons={reasons}
      format={percent}
      opener={opener(against)}
    />
  );
  return (
    <tr>
      <th scope="row">
        <bdi>{name}</bdi>
      </th>
      <td className="number">{formatCount(person.answered)}</td>
      <FigureCell
        figure={person.others}
        reasons={reasons}
        format={formatScore}
        opener={(value) => (
          <Link
            href={projectPath(projectId, `agreement?annotators=${id}`)}
            aria-label={`${value}: agreement of ${name}`}
          >
            {value}
          </Link>
        )}
      />
      {score("resolutions")}
      {score("gold")}
      <td className="number figure-cell">
        {practice.score !== null && opener("practice")(formatShare(practice.score))}
        {practice.done > 0 && <small>n = {practice.done}</small>}
        <PracticeBadge practice={practice} />
      </td>
      {score("recheck")}
      <td className="number">
        {person.median_seconds?.toFixed(1) ?? <span className="muted small">not timed</span>}
      </td>
      <FigureCell figure={person.unchanged} reasons={reasons} format={percent} />
      <td className="leanings small">
        {leanings.length === 0 && <span className="muted">none stands out</span>}
        {leanings.map(({ label, own, others }) => (
          <p key={label}>
            <Badge>{own > others ? "↑ over" : "↓ under"}</Badge>{" "}
            <bdi>{layer?.labels.find((each) => each.id === label)?.path}</bdi>{" "}
            <span className="muted">
              {formatShare(own)} against {formatShare(others)}
            </span>
          </p>
        ))}
      </td>
    </tr>
  );
}
