import { type ReactNode, useState } from "react";

import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { FormDialog } from "../components/FormDialog";
import { isUnderWay } from "../jobs/useJobs";
import { counted, formatCount } from "../text/numbers";
import type { Board } from "./board";
import { codingRequests, shownOptions } from "./requests";
import { formatTarget, guaranteeInWords, mayFallShort, precisionInWords } from "./wording";

export function ApplyCards({ board }: { board: Board }) {
  const { plan, hasSteps, status } = board;
  const { now, best_guess: best } = plan;
  const promise = `a precision of ${formatTarget(plan.target)}, with ${guaranteeInWords(plan.together, hasSteps)}`;
  const measured = best.precision && (
    <>Its precision in the reference sample is {precisionInWords(best.precision)}.</>
  );
  return (
    <div className="coding-pair">
      <Card title="4. Apply">
        <p>
          {now.units
            ? `Codes ${counted(now.units, "unit")} at ${promise}.`
            : "There is nothing to apply until a label with unanswered units has passed its test."}
          {now.units > 0 &&
            status.applied &&
            " It replaces the present auto-codes and their audits."}
        </p>
        <ApplyButton board={board} name="Apply the auto-codes…">
          <li>
            Model {board.model} codes them at {promise}. {plan.together && mayFallShort(hasSteps)}
          </li>
          {now.move_only > 0 && (
            <li>
              {formatCount(now.move_only)} get only their move, and{" "}
              {plan.ask_steps ? "still go to people" : "nobody is asked for their step"}.
            </li>
          )}
        </ApplyButton>
      </Card>
      <Card title="Code everything at the best guess">
        <p>No threshold and no guarantee: every unit gets the model’s best guess. {measured}</p>
        <ApplyButton bestGuess board={board} name="Code everything…">
          <li>
            <strong>There is no guarantee</strong>, and the target plays no part. {measured}
          </li>
        </ApplyButton>
      </Card>
    </div>
  );
}

interface ApplyButtonProps {
  board: Board;
  name: string;
  bestGuess?: boolean;
  /** The first points of the confirmation. */
  children: ReactNode;
}

function ApplyButton({ board, name, bestGuess = false, children }: ApplyButtonProps) {
  const { project, status, model, plan } = board;
  const [asking, setAsking] = useState(false);
  const { units, left } = bestGuess ? plan.best_guess : plan.now;
  if (!board.leads) return null;

  async function apply() {
    await codingRequests(project.id).apply({ ...shownOptions(model, plan), best_guess: bestGuess });
    // The progress, and then the result, appear at the top.
    document.querySelector("h1")?.scrollIntoView({ block: "end" });
  }

  return (
    <div>
      <Button
        variant={bestGuess ? "plain" : "primary"}
        disabled={units === 0}
        busy={board.behind || isUnderWay(status.job)}
        onClick={() => setAsking(true)}
      >
        {name}
      </Button>
      {asking && (
        <FormDialog
          title={`Code ${counted(units, "unit")}${bestGuess ? " at the best guess" : ""}?`}
          verb={bestGuess ? "Code everything" : "Apply"}
          action={apply}
          onClose={() => setAsking(false)}
        >
          <ul className="bullets">
            {children}
            <li>That leaves {counted(left, "unit")} for people.</li>
            {status.applied && (
              <li>
                <strong>
                  This replaces the auto-codes of {counted(status.applied.units, "unit")}, and their
                  audits.
                </strong>
              </li>
            )}
            {plan.checks_queued > 0 && <li>Checks that wait in the queue are cancelled.</li>}
            <li>No person’s answer changes, and the auto-codes can be undone in one step.</li>
          </ul>
        </FormDialog>
      )}
    </div>
  );
}
