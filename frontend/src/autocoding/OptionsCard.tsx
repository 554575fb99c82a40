import { Card } from "../components/Card";
import { Field } from "../components/Field";
import { Checkbox, Choice } from "../components/Options";
import { asSentence } from "../overview/estimates";
import { counted, formatCount } from "../text/numbers";
import type { Board } from "./board";
import { finest, formatTarget, guaranteeInWords, mayFallShort } from "./wording";

/** What has been changed on the page, with numbers as they were typed. */
export interface Entered {
  target?: string;
  seconds?: string;
  together?: boolean;
  ask_steps?: boolean;
}

const LIMITS = { target: { min: 0.5, max: 0.999 }, seconds: { min: 0.01, max: 86_400 } };
type Typed = keyof typeof LIMITS;

function numberIn(name: Typed, entered: Entered): number | undefined {
  const value = Number(entered[name]);
  return value >= LIMITS[name].min && value <= LIMITS[name].max ? value : undefined;
}

export function numbersIn(entered: Entered) {
  return { target: numberIn("target", entered), seconds: numberIn("seconds", entered) };
}

/** Seconds may be left empty. */
export function isInvalid(name: Typed, entered: Entered): boolean {
  const given = name === "target" ? entered.target !== undefined : Boolean(entered.seconds);
  return given && numberIn(name, entered) === undefined;
}

interface OptionsCardProps {
  board: Board;
  entered: Entered;
  onChange: (change: Entered) => void;
}

export function OptionsCard({ board: { plan, hasSteps }, entered, onChange }: OptionsCardProps) {
  const typed = (name: Typed) => ({
    ...LIMITS[name],
    type: "number",
    step: "any",
    problem: isInvalid(name, entered)
      ? `A number from ${LIMITS[name].min} to ${formatCount(LIMITS[name].max)}.`
      : undefined,
  });
  const titled = (together: boolean) =>
    asSentence(guaranteeInWords(together, hasSteps)).slice(0, -1);
  const pace = plan.seconds.value;
  return (
    <Card title="2. Name the precision you need">
      <div className="coding-options">
        <div className="stack">
          <Field
            label="Target precision"
            hint={`At least ${formatCount(100 * plan.target)} in 100 auto-codes are right, with 95% confidence. Showing that takes at least ${counted(plan.fewest_checks, "case")} without an error for each guarantee, or more cases with some.`}
            value={entered.target ?? formatTarget(plan.target)}
            onChange={(event) => onChange({ target: event.target.value })}
            {...typed("target")}
          />
          <Field
            label="Seconds per answer"
            hint={
              pace === null
                ? "No answer has been timed yet. Enter what you expect, to see the hours."
                : "Only for the hours. Left empty, it is the measured pace."
            }
            placeholder={pace?.toFixed(1)}
            value={entered.seconds ?? ""}
            onChange={(event) => onChange({ seconds: event.target.value })}
            {...typed("seconds")}
          />
        </div>
        <div className="stack">
          <Choice
            legend="What the target holds for"
            value={entered.together ?? plan.together}
            onChange={(together) => onChange({ together })}
            options={[
              {
                value: false,
                label: titled(false),
                hint: "Every label that is coded meets the target by itself. Rare ones have too few units to show it.",
              },
              {
                value: true,
                label: titled(true),
                hint: `The auto-coded ${finest(hasSteps)}s meet it as a whole, which takes far fewer checks. ${mayFallShort(hasSteps)}`,
              },
            ]}
          />
          {hasSteps && (
            <Checkbox
              label="Units that get only their move still go to people"
              hint="They keep the move until someone answers. Otherwise they count as finished without a step."
              checked={entered.ask_steps ?? plan.ask_steps}
              onChange={(ask_steps) => onChange({ ask_steps })}
            />
          )}
        </div>
      </div>
    </Card>
  );
}
