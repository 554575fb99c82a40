import { Card } from "../components/Card";
import { counted, formatShare } from "../text/numbers";
import { Alternatives, type Try } from "./Alternatives";
import type { Board } from "./board";
import { ChecksNotices } from "./Checks";
import { OutcomeTable } from "./OutcomeTable";
import type { Plan } from "./requests";
import { formatTarget } from "./wording";

function verdictOn({ now, pool, target }: Plan): string {
  const precision = `a precision of ${formatTarget(target)}`;
  if (pool === 0) return "No unanswered unit is left for this model to code.";
  if (now.units === 0) return `Nothing has been shown to reach ${precision} yet.`;
  return `${counted(now.units, "unit")} can be coded now at ${precision}: ${formatShare(now.units / pool)} of the ${counted(pool, "unanswered unit")}.`;
}

export function OutcomeCard({ board, onTry }: { board: Board; onTry: Try }) {
  const { plan } = board;
  return (
    <Card title="3. See what it would code">
      <p className="coding-verdict" aria-live="polite">
        {verdictOn(plan)}
      </p>
      <ChecksNotices board={board} />
      {plan.pool > 0 && (
        <>
          <Alternatives board={board} onTry={onTry} />
          <OutcomeTable board={board} />
        </>
      )}
    </Card>
  );
}
