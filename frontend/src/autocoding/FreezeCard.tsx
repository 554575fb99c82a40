import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import type { Api } from "../api/types";
import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { ErrorState } from "../components/ErrorState";
import { FormDialog } from "../components/FormDialog";
import { Notice } from "../components/Notice";
import { JobProgress } from "../jobs/JobProgress";
import { isUnderWay } from "../jobs/useJobs";
import { formatMoment } from "../text/dates";
import { counted } from "../text/numbers";
import type { Setting } from "./board";
import { codingRequests } from "./requests";

/** Of the units that a model learned from: fewer new answers would hardly improve it. */
const MANY_ANSWERS = 0.25;

function described({ number, created_at, answers, reference }: Api["NewestModel"]): string {
  const test = reference
    ? `${counted(reference, "reference unit")} stayed out, to test it.`
    : "Without a reference sample, only checks can test it, and its recall is unknown.";
  return `Model ${number} was frozen ${formatMoment(created_at)}. It learned from ${counted(answers, "unit")}. ${test}`;
}

export function FreezeCard({ setting: { project, status, leads } }: { setting: Setting }) {
  const { model, job, applied } = status;
  const [asking, setAsking] = useState(false);
  const { freeze } = codingRequests(project.id);
  const first = useMutation({ mutationFn: freeze });
  const button = (
    <Button
      variant={model && !model.outdated ? "plain" : "primary"}
      busy={first.isPending || isUnderWay(job)}
      onClick={() => (model ? setAsking(true) : first.mutate())}
    >
      {model ? "Freeze again…" : "Freeze a model"}
    </Button>
  );
  return (
    <Card
      title="1. Freeze a model"
      intro={
        model
          ? described(model)
          : "The model behind the suggestions changes with every batch, and only one that holds still can be tested. Freezing trains a copy on today’s answers and keeps it fixed. It codes nothing yet, and annotators can go on working."
      }
      actions={leads && button}
    >
      {!model && (
        <p className="muted small">
          {leads ? "Next" : "A lead can freeze one. Next"} you name a precision, people check a
          sample of the model’s proposals, and you see what it would code before anything is
          applied.
        </p>
      )}
      <ErrorState error={first.error} />
      {job?.kind === "freezing" && <JobProgress job={job} />}
      {model && <Staleness model={model} />}
      {asking && model && (
        <FormDialog
          title="Freeze a new model?"
          verb="Freeze"
          action={freeze}
          onClose={() => setAsking(false)}
        >
          <ul className="bullets">
            <li>It learns from all of today’s answers outside the reference sample.</li>
            <li>
              The checks of model {model.number} become part of its training and no longer count as
              evidence, so the new model needs checks of its own.
            </li>
            <li>Checks that wait in the queue are cancelled, except those of an audit.</li>
            {applied && <li>The auto-codes stay as they are until you apply again.</li>}
          </ul>
        </FormDialog>
      )}
    </Card>
  );
}

function Staleness({ model }: { model: Api["NewestModel"] }) {
  if (model.outdated) {
    return (
      <Notice tone="warning" title="The labels have changed since this model was frozen">
        It cannot be used any more. A new one has to be frozen.
      </Notice>
    );
  }
  return (
    <>
      {model.answers_since >= MANY_ANSWERS * model.answers && (
        <Notice title={`${counted(model.answers_since, "answer")} since it was frozen`}>
          A new model would learn from them and may code more, but needs checks of its own.
        </Notice>
      )}
      {model.units_since > 0 && (
        <Notice title={`${counted(model.units_since, "unit")} added since it was frozen`}>
          The figures and guarantees below leave them out. Freeze again to include them, or code
          them after applying and audit them separately.
        </Notice>
      )}
    </>
  );
}
