import { Fragment, memo } from "react";
import { Link } from "wouter";

import type { Api, Project, Schema } from "../api/types";
import { Badge } from "../components/Badge";
import { projectPath } from "../projects/addresses";
import { hasRole } from "../projects/roles";
import { formatShare } from "../text/numbers";
import { codePointsIn, codePointSlicer } from "../text/offsets";
import { changeView, noteOpened } from "./address";
import { AnswerSummary, LabelChip, type Quote } from "./AnswerSummary";
import { splitAtMatches } from "./matches";
import { AUTO_CODED, UNIT_STATES } from "./wording";

interface UnitCellsProps {
  project: Project;
  schema: Schema;
  unit: Api["ListedUnit"];
  pattern: RegExp | undefined;
}

/** All of a row but its checkbox, so that ticking one draws no text again. */
export const UnitCells = memo(function UnitCells(props: UnitCellsProps) {
  const { project, schema, unit, pattern } = props;
  const { excerpt, excerpt_start: first, guess, auto_code: code } = unit;
  const last = first + codePointsIn(excerpt);
  const slice = codePointSlicer(excerpt);
  const quote: Quote = (start, end) =>
    start >= first && start < last
      ? slice(start - first, end - first) + (end > last ? "…" : "")
      : undefined;
  const pieces = pattern ? splitAtMatches(excerpt, pattern) : [excerpt];
  const state = code && unit.state === "unanswered" ? AUTO_CODED : UNIT_STATES[unit.state];
  const name = unit.document || `Document ${unit.document_id}`;
  return (
    <>
      <td id={`unit-${unit.id}`} className="unit-text" dir="auto">
        {first > unit.start && "…"}
        {pieces.map((piece, place) => (place % 2 ? <mark key={place}>{piece}</mark> : piece))}
        {last < unit.end && "…"}
      </td>
      <td>
        {unit.answers.map((answer) => (
          <Answer key={answer.assignment} {...{ schema, answer, quote }} />
        ))}
        {unit.resolution && (
          <div className="unit-answer">
            <strong>Resolution</strong>
            <AnswerSummary schema={schema} answer={unit.resolution} quote={quote} />
          </div>
        )}
        {code && <AutoCode schema={schema} code={code} />}
        {guess && !code && (
          <p className="unit-guess muted">
            Suggested <LabelChip schema={schema} id={guess.label} />{" "}
            {guess.score !== null && formatShare(guess.score)}
          </p>
        )}
      </td>
      <td>
        <div className="unit-place">
          <span>
            <Badge tone={state.tone}>{state.name}</Badge>
          </span>
          {project.may_browse ? (
            <div className="unit-document">
              <Link
                className="truncated"
                dir="auto"
                title={`Open in ${name}`}
                href={`${projectPath(project.id, "read")}?document=${unit.document_id}&unit=${unit.id}`}
                onClick={() => noteOpened(unit.id)}
              >
                {name}
              </Link>
              <button
                type="button"
                title="Show only this document"
                aria-label={`Show only ${name}`}
                onClick={() => changeView({ document: unit.document_id })}
              >
                only
              </button>
            </div>
          ) : (
            <div className="truncated muted small" dir="auto">
              {name}
            </div>
          )}
          {hasRole(project, "reviewer") && unit.state !== "withheld" && unit.answers.length > 0 && (
            <Link
              className="unit-resolve small"
              href={projectPath(project.id, `adjudication?unit=${unit.id}`)}
              onClick={() => noteOpened(unit.id)}
            >
              {unit.resolution ? "Resolve anew" : "Resolve"}
            </Link>
          )}
        </div>
      </td>
    </>
  );
});

function AutoCode({ schema, code }: { schema: Schema; code: Api["UnitCode"] }) {
  return (
    <p className="unit-guess muted">
      <span>Auto-code</span>{" "}
      <span>
        {code.labels.length === 0 && <i>No label applies </i>}
        {code.labels.map((label) => (
          <Fragment key={label}>
            <LabelChip schema={schema} id={label} />{" "}
          </Fragment>
        ))}
        {code.score !== null && `${formatShare(code.score)}, `}model {code.model}
        {!code.settles && ", still goes to people"}
      </span>
    </p>
  );
}

function Answer(props: { schema: Schema; answer: Api["ShownAnswer"]; quote: Quote }) {
  const { schema, answer, quote } = props;
  return (
    <div className="unit-answer">
      <bdi className="muted truncated">{answer.own ? "You" : answer.name}</bdi>
      <div>
        {answer.skipped ? (
          <i>
            Skipped{answer.skip_reason && ": "}
            <bdi>{answer.skip_reason}</bdi>
          </i>
        ) : (
          <AnswerSummary schema={schema} answer={answer.answer} quote={quote} />
        )}{" "}
        {answer.via === "bulk" && <Badge>In bulk</Badge>}{" "}
        {answer.flagged && <Badge tone="warning">Unsure</Badge>}
        {answer.comment && (
          <p className="unit-comment" dir="auto">
            {answer.comment}
          </p>
        )}
      </div>
    </div>
  );
}
