import { Link } from "wouter";

import type { Api } from "../api/types";
import { Button } from "../components/Button";
import { Notice } from "../components/Notice";
import { projectPath } from "../projects/addresses";
import { counted, formatCount } from "../text/numbers";
import type { Board } from "./board";
import { type Options, type Plan, shownOptions, usePlan } from "./requests";
import { finest, formatTarget, guaranteeInWords, mayFallShort } from "./wording";

export type Try = (options: Pick<Options, "target" | "together">) => void;

interface AlternativesProps {
  board: Board;
  onTry: Try;
}

/** A share of the pool that is too small to be worth a change of plan. */
const LITTLE = 0.1;
const MUCH_MORE = 1.5;
const LOWER_TARGETS = [0.95, 0.9, 0.8, 0.7];

function inFull({ units, move_only }: Api["CodingOutcome"]): number {
  return units - move_only;
}

function prospect(units: number, { checks_to_ask }: Plan): string {
  const checks = checks_to_ask ? `, if ${counted(checks_to_ask, "check")} go well` : "";
  return `${counted(units, "unit")}${checks}`;
}

/** Other options that would code much more. */
export function Alternatives(props: AlternativesProps) {
  const { plan } = props.board;
  return (
    <>
      {!plan.together && <Together {...props} />}
      {plan.hoped.units < LITTLE * plan.pool && <OutOfReach {...props} />}
    </>
  );
}

function Together({ board: { project, model, plan, hasSteps }, onTry }: AlternativesProps) {
  const other = usePlan(project.id, { ...shownOptions(model, plan), together: true }).data;
  const [singly, together] = [inFull(plan.hoped), other ? inFull(other.hoped) : 0];
  if (other?.target !== plan.target) return null;
  if (together < Math.max(MUCH_MORE * singly, singly + LITTLE * plan.pool)) return null;
  return (
    <Notice
      tone="neutral"
      title={`Taking the ${finest(hasSteps)}s together would code much more`}
      action={<Button onClick={() => onTry(other)}>Take them together</Button>}
    >
      It could give a {finest(hasSteps)} to {prospect(together, other)}, against{" "}
      {singly ? formatCount(singly) : "none"} with {guaranteeInWords(false, hasSteps)}.{" "}
      {mayFallShort(hasSteps)}
    </Notice>
  );
}

function OutOfReach({ board, onTry }: AlternativesProps) {
  const { project, plan } = board;
  const lower = LOWER_TARGETS.filter((target) => target < plan.target).slice(0, 2);
  return (
    <Notice
      tone="warning"
      title={`Little or nothing is within reach at ${formatTarget(plan.target)}`}
    >
      <p>The model is not sure enough, or the labels have too few units for a test. You can:</p>
      <ul className="bullets">
        <li>Answer more units and freeze again. Checks of this model would not carry over.</li>
        {lower.map((target) => (
          <LowerTarget key={target} {...{ board, onTry, target }} />
        ))}
        <li>
          Do without auto-codes, if you need to know how common each label is:{" "}
          <Link href={projectPath(project.id, "findings")}>Findings</Link> corrects for the model’s
          errors.
        </li>
      </ul>
    </Notice>
  );
}

function LowerTarget({ board, onTry, target }: AlternativesProps & { target: number }) {
  const { project, model, plan } = board;
  const other = usePlan(project.id, { ...shownOptions(model, plan), target }).data;
  if (!other || other.hoped.units <= plan.hoped.units) return null;
  return (
    <li>
      Accept more errors: a target of {formatTarget(target)} could code{" "}
      {prospect(other.hoped.units, other)}.{" "}
      <Button compact onClick={() => onTry(other)}>
        Try {formatTarget(target)}
      </Button>
    </li>
  );
}
