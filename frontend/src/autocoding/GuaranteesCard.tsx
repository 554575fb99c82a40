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

/** Nothing is coded with it, and no check is worth making or under way. */
function isIdle({ state, worth_checking, next }: Guarantee): boolean {
  const active = worth_checking || next?.queued || next?.disputed;
  return state === "too_few" || (state === "unproven" && !active);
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
  const reasons = reasonsOf(guarantees.filter(isShown).map(({ recall }) => recall));
  return (
    <Card
      title="Label by label"
      intro="A label is coded where the model’s score reaches its threshold. A threshold holds once a random sample of such cases has few enough errors. The reference sample gives some of the cases, and checks give the rest."
    >
      {foldable.length > 0 && (
        <Checkbox
          label={`Also show ${counted(foldable.length, board.hasSteps ? "step" : "label")} with too few units or too little hope`}
          checked={unfolded}
          onChange={setUnfolded}
        />
      )}
      <div className="coding-guarantees">
        <Table
          label="Guarantees"
          columns={["Label", "Guarantee", "Next test", numeric("Units coded"), numeric("Recall")]}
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
