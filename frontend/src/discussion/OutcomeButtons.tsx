import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { Button } from "../components/Button";
import { ErrorState } from "../components/ErrorState";
import { FormDialog } from "../components/FormDialog";
import { hasRole } from "../projects/roles";
import type { CaseProps } from "./CaseCard";
import { discussionRequests } from "./requests";
import { SettleDialog } from "./SettleDialog";

export function OutcomeButtons(props: CaseProps) {
  const { project, item } = props;
  const [asking, setAsking] = useState<"rule" | "settled" | "escalated">();
  const close = () => setAsking(undefined);
  const { conclude } = discussionRequests(project.id);
  const parked = item.outcome === "parked";
  const park = useMutation({
    mutationFn: () => conclude(item.id, { outcome: parked ? "open" : "parked" }),
  });
  return (
    <>
      <div className="row case-outcomes" role="group" aria-label="Outcome">
        {hasRole(project, "lead") && (
          <Button compact onClick={() => setAsking("rule")}>
            Write a rule…
          </Button>
        )}
        <Button compact onClick={() => setAsking("settled")}>
          Settle without a rule…
        </Button>
        <Button compact busy={park.isPending} onClick={() => park.mutate()}>
          {parked ? "Open again now" : "Park until the next round"}
        </Button>
        <Button compact onClick={() => setAsking("escalated")}>
          Escalate…
        </Button>
      </div>
      <ErrorState error={park.error} />
      {asking === "escalated" ? (
        <FormDialog
          title="Escalate this case?"
          verb="Escalate"
          action={() => conclude(item.id, { outcome: "escalated" })}
          onClose={close}
        >
          <p>Its discussion ends, and the unit goes first in the adjudication queue.</p>
        </FormDialog>
      ) : (
        asking && <SettleDialog {...props} outcome={asking} onClose={close} />
      )}
    </>
  );
}
