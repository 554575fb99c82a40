import { Fragment, type ReactNode } from "react";
import { Link } from "wouter";

import type { Layer } from "../api/types";
import { Badge } from "../components/Badge";
import { projectPath } from "../projects/addresses";
import { counted, formatCount, formatScore, formatShare } from "../text/numbers";
import type { Column } from "./columns";
import { FigureCell } from "./FigureCell";
import { PracticeBadge } from "./PracticeBadge";
import type { Against, Person } from "./requests";

interface AnnotatorRowProps {
  projectId: number;
  person: Person;
  columns: Column[];
  layer: Layer | undefined;
  reasons: string[];
  onOpen: (against: Against) => void;
}

export function AnnotatorRow(props: AnnotatorRowProps) {
  const { projectId, person, columns, layer, reasons, onOpen } = props;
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
      format={formatShare}
      opener={opener(against)}
    />
  );
  const agreement = (value: string) => (
    <Link
      href={projectPath(projectId, `agreement?annotators=${id}`)}
      aria-label={`${value}: agreement of ${name}`}
    >
      {value}
    </Link>
  );
  const cells: Record<Column, ReactNode> = {
    answered: <td className="number">{formatCount(person.answered)}</td>,
    others: (
      <FigureCell
        figure={person.others}
        reasons={reasons}
        format={formatScore}
        opener={agreement}
      />
    ),
    resolutions: score("resolutions"),
    gold: score("gold"),
    practice: (
      <td className="number figure-cell">
        {practice.score !== null && opener("practice")(formatShare(practice.score))}
        {practice.done > 0 && <small>n = {practice.done}</small>}
        <PracticeBadge practice={practice} />
      </td>
    ),
    recheck: score("recheck"),
    median_seconds: (
      <td className="number">
        {person.median_seconds?.toFixed(1) ?? <span className="muted small">not timed</span>}
      </td>
    ),
    unchanged: <FigureCell figure={person.unchanged} reasons={reasons} format={formatShare} />,
  };
  return (
    <tr>
      <th scope="row">
        <bdi>{name}</bdi>
      </th>
      {columns.map((column) => (
        <Fragment key={column}>{cells[column]}</Fragment>
      ))}
      <td className="leanings small">
        {leanings.length === 0 && person.others.n > 0 && (
          <span className="muted">none stands out</span>
        )}
        {leanings.map(({ label, own, others }) => (
          <p key={label}>
            <Badge>{own > others ? "↑ over" : "↓ under"}</Badge>{" "}
            <bdi>{layer?.labels.find((each) => each.id === label)?.path}</bdi>{" "}
            <span className="muted leaning-counts">
              {counted(Math.round(own), layer?.kind === "spans" ? "token" : "time")}, others{" "}
              {formatCount(Math.round(others))}
            </span>
          </p>
        ))}
      </td>
    </tr>
  );
}
