import { Fragment, useState } from "react";

import type { Api } from "../api/types";
import { Card } from "../components/Card";
import { Checkbox } from "../components/Options";
import { numeric, Table } from "../components/Table";
import { Reasons, reasonsOf } from "../overview/estimates";
import { counted } from "../text/numbers";
import type { Board } from "./board";
import { GuaranteeRow } from "./GuaranteeRow";

type Guarantee = Api["Guarantee"];

const SHORT_LIST = 12;

/** Nothing is coded with it, and no checks are worth making, under way or mostly made. */
function isIdle({ passed, worth_checking, next }: Guarantee): boolean {
  if (passed || worth_checking) return false;
  return !next || (next.queued === 0 && next.right + next.wrong < next.size / 2);
}

export function GuaranteesCard({ board }: { board: Board }) {
  const { guarantees } = board.plan;
  const [unfolded, setUnfolded] = useState(false);
  const stepsOf = ({ label }: Guarantee) =>
    guarantees.filter(({ parent }) => parent !== null && parent === label);
  const tops = guarantees.filter(({ parent }) => parent === null);
  const foldable = guarantees.filter(
    (each) =>
      guarantees.length > SHORT_LIST && isIdle(each) && (each.parent !== null || !board.hasSteps),
  );
  const isShown = (each: Guarantee) => unfolded || !foldable.includes(each);
  const reasons = reasonsOf(
    guarantees
      .filter(isShown)
      .flatMap(({ coded, recall, best_recall }) => (coded ? [recall, best_recall] : [best_recall])),
  );
  return (
    <Card
      title="Label by label"
      intro="A label is coded where the model’s score reaches its threshold. A threshold holds once a random sample of such cases has few enough errors. The reference sample gives some of the cases, and checks give the rest."
    >
      {foldable.length > 0 && (
        <Checkbox
          label={`Also show ${counted(foldable.length, board.hasSteps ? "step" : "label")} that ${foldable.length === 1 ? "is" : "are"} too rare or too unsure to check`}
          checked={unfolded}
          onChange={setUnfolded}
        />
      )}
      <div className="coding-guarantees">
        <Table
          label="Guarantees"
          columns={[
            "Label",
            "Guarantee",
            "Next test",
            numeric("Units coded"),
            numeric("Recall"),
            numeric("Recall at best guess"),
          ]}
        >
          {tops.filter(isShown).map((top) => {
            const steps = stepsOf(top);
            const folded = steps.filter((step) => !isShown(step)).length;
            return (
              <Fragment key={top.label}>
                <GuaranteeRow {...{ board, reasons, folded }} guarantee={top} />
                {steps.filter(isShown).map((step) => (
                  <GuaranteeRow
                    key={step.label}
                    {...{ board, reasons }}
                    guarantee={step}
                    move={top}
                  />
                ))}
              </Fragment>
            );
          })}
        </Table>
      </div>
      <Reasons reasons={reasons} />
    </Card>
  );
}
