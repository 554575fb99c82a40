import "./comparing.css";

import type { ReactNode } from "react";

import type { Api, ComparedUnit, Schema } from "../api/types";
import { Badge } from "../components/Badge";
import { AnswerSummary } from "../corpus/AnswerSummary";
import { CodePoints } from "../text/offsets";

interface SideBySideProps {
  schema: Schema;
  unit: ComparedUnit;
  /** More for each person's column. */
  under?: (answer: Api["ShownAnswer"]) => ReactNode;
}

/** A column for each person's answer to a unit, and one for its resolution. */
export function SideBySide({ schema, unit, under }: SideBySideProps) {
  const points = new CodePoints(unit.text, unit.start);
  const quote = (start: number, end: number) => points.slice(start, end);
  return (
    <ul className="side-by-side plain-list" aria-label="Answers">
      {unit.answers.map((given) => (
        <li key={given.id}>
          <p className="row">
            <bdi className="side-name">{given.name}</bdi>
            {given.flagged && <Badge tone="warning">Unsure</Badge>}
          </p>
          {given.skipped ? (
            <i className="small" dir="auto">
              Skipped. {given.skip_reason}
            </i>
          ) : (
            <AnswerSummary schema={schema} answer={given.answer} quote={quote} />
          )}
          {given.comment && <Remark>{given.comment}</Remark>}
          {under?.(given)}
        </li>
      ))}
      {unit.resolution && (
        <li className="resolution">
          <p className="side-name">
            Resolution by <bdi>{unit.decision?.name}</bdi>
          </p>
          <AnswerSummary schema={schema} answer={unit.resolution} quote={quote} />
          {unit.decision?.note && <Remark>{unit.decision.note}</Remark>}
        </li>
      )}
    </ul>
  );
}

export function Remark({ children }: { children: ReactNode }) {
  return (
    <p className="remark small" dir="auto">
      {children}
    </p>
  );
}
