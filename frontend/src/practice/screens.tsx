import { useKeys } from "../annotate/useKeys";
import type { Api, Project, Schema } from "../api/types";
import { Remark } from "../comparing/SideBySide";
import { UnitPassage } from "../comparing/UnitPassage";
import { Button } from "../components/Button";
import { Empty } from "../components/Empty";
import { Kbd } from "../components/Kbd";
import { Page } from "../components/Page";
import { AnswerSummary } from "../corpus/AnswerSummary";
import { GuidelineNews } from "../guidelines/GuidelineNews";
import { counted, formatShare } from "../text/numbers";
import { CodePoints } from "../text/offsets";

type Practice = Api["Practice"];

function GoOn({ name, onClick }: { name: string; onClick: () => void }) {
  useKeys(() => ({ Enter: onClick }));
  return (
    <Button variant="primary" onClick={onClick}>
      {name} <Kbd>Enter</Kbd>
    </Button>
  );
}

export function Introduction(props: { project: Project; practice: Practice; onNext: () => void }) {
  const { project, practice, onNext } = props;
  const { done, total, pass_mark } = practice;
  return (
    <div className="page">
      <GuidelineNews project={project} newest={project.guideline_version} />
      <Empty
        title="First, some practice"
        action={<GoOn name={done ? "Go on" : "Begin"} onClick={onNext} />}
      >
        You answer {counted(total, "unit")}, and see the right answer after each. The real work
        opens if you score {formatShare(pass_mark)} or more. A skip scores nothing.
      </Empty>
    </div>
  );
}

interface FeedbackProps {
  schema: Schema;
  practice: Practice;
  last: Api["Feedback"];
  onNext: () => void;
}

export function Feedback({ schema, practice, last, onNext }: FeedbackProps) {
  const { assignment, given, right, score, explanation } = last;
  const points = new CodePoints(assignment.text, assignment.start);
  const quote = (start: number, end: number) => points.slice(start, end);
  return (
    <Page
      narrow
      title={verdictOn(score)}
      intro={`${practice.done} of ${practice.total} done. Your score so far is ${formatShare(practice.score ?? 0)}.`}
    >
      <div className="card stack">
        <UnitPassage unit={assignment} />
        <ul className="side-by-side plain-list" aria-label="Answers">
          <li>
            <p className="side-name">Yours</p>
            {Object.keys(given).length === 0 && <i className="small">Skipped.</i>}
            <AnswerSummary schema={schema} answer={given} quote={quote} />
          </li>
          <li className="resolution">
            <p className="side-name">The right answer</p>
            <AnswerSummary schema={schema} answer={right} quote={quote} />
            {explanation && <Remark>{explanation}</Remark>}
          </li>
        </ul>
        <div className="row">
          <GoOn name="Next" onClick={onNext} />
        </div>
      </div>
    </Page>
  );
}

export function Result({ practice, onDone }: { practice: Practice; onDone: () => void }) {
  const { status, score, pass_mark } = practice;
  const scored =
    score !== null &&
    `You scored ${formatShare(score)}, and the pass mark is ${formatShare(pass_mark)}.`;
  return (
    <div className="page">
      {status === "failed" ? (
        <Empty title="That is short of the pass mark">
          {scored} Your lead can give you another try, or let you in. This page keeps checking.
        </Empty>
      ) : (
        <Empty
          title={status === "passed" ? "You have passed" : "You can start"}
          action={<GoOn name="Start annotating" onClick={onDone} />}
        >
          {scored}
        </Empty>
      )}
    </div>
  );
}

function verdictOn(score: number | null): string {
  if (score === null) return "Not scored: the labels have changed since this answer was set";
  return score === 1 ? "Right" : score > 0 ? "Partly right" : "Not right";
}
