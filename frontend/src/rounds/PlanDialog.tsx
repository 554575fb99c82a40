import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import type { Api, Project } from "../api/types";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { ErrorState } from "../components/ErrorState";
import { Field } from "../components/Field";
import { Form } from "../components/Form";
import { Notice } from "../components/Notice";
import { answersPerUnit, planOf, presetPlan, PRESETS, requestOf } from "./plan";
import { PlanFields } from "./PlanFields";
import { roundRequests } from "./requests";
import { planInWords, shortfallOf } from "./wording";

interface PlanDialogProps {
  project: Project;
  round: Api["Round"];
  coders: Api["Name"][];
  /** Starts the round after this one, rather than changing this one. */
  next: boolean;
  onClose: () => void;
}

export function PlanDialog({ project, round, coders, next, onClose }: PlanDialogProps) {
  // Fixed on opening, so that a round that a colleague starts meanwhile is a conflict.
  const [number] = useState(round.number);
  const [plan, setPlan] = useState(() => planOf(next ? { ...round, name: "" } : round, coders));
  const { startNext, change } = roundRequests(project.id, number);
  const save = useMutation({
    mutationFn: () => (next ? startNext : change)(requestOf(plan, coders)),
    onSuccess: onClose,
  });
  const complete =
    plan.people.length > 0 && answersPerUnit(plan) >= 1 && (!plan.limited || plan.units >= 0);
  const shortfall = complete && shortfallOf(plan);
  return (
    <Dialog
      wide
      title={next ? `Start round ${number + 1}` : `The plan of round ${number}`}
      onClose={onClose}
    >
      <Form onSubmit={save.mutate}>
        <Field
          label="Name (optional)"
          maxLength={200}
          value={plan.name}
          onChange={(event) => setPlan({ ...plan, name: event.target.value })}
        />
        <div className="row" role="group" aria-label="Presets">
          <span className="muted small">Fill in as</span>
          {PRESETS.map((preset) => (
            <Button
              key={preset}
              compact
              onClick={() => setPlan(presetPlan(preset, plan, coders, project.member))}
            >
              {preset}
            </Button>
          ))}
        </div>
        <PlanFields plan={plan} coders={coders} onChange={setPlan} />
        <Notice
          tone={shortfall ? "warning" : "info"}
          title={shortfall ? "Not every unit can get its overlap" : undefined}
        >
          {shortfall ||
            (complete
              ? planInWords(plan, coders)
              : "Choose who takes part, and fill in the numbers.")}
        </Notice>
        <p className="muted small">
          {next
            ? `This ends round ${number} for good. Parked cases return to the discussion.`
            : "Answers already given in this round count towards the quotas."}
        </p>
        <ErrorState error={save.error} />
        <div className="row end">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={save.isPending}>
            {next ? "Start the round" : "Save the plan"}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}
