import { useMutation, useQuery } from "@tanstack/react-query";

import { projectKey, refreshProject } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import { useSchema } from "../api/queries";
import type { Api, Layer, Project } from "../api/types";
import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { Empty } from "../components/Empty";
import { ErrorState } from "../components/ErrorState";
import { Loaded } from "../components/Loaded";
import { isUnderWay, useJobs } from "../jobs/useJobs";
import { inUse } from "../labels/kinds";
import { hasRole } from "../projects/roles";
import { counted } from "../text/numbers";
import { EstimateFigure } from "./estimates";
import { IterationTable } from "./IterationTable";
import { LearningCurve } from "./LearningCurve";
import { SCORES } from "./scores";

const PATH = "/api/projects/{project_id}/iterations";

export function ModelCard({ project }: { project: Project }) {
  const iterations = useQuery({
    queryKey: projectKey(project.id, "iterations"),
    queryFn: () => unwrap(api.GET(PATH, inProject(project.id))),
  });
  const retrain = useMutation({
    mutationFn: () => unwrap(api.POST(PATH, inProject(project.id))),
    onSuccess: () => refreshProject(project.id, "jobs"),
  });
  const jobs = useJobs(project.id, { poll: false }).data?.jobs ?? [];
  const training = jobs.some((job) => job.kind === "iteration" && isUnderWay(job));
  const layers = inUse(useSchema(project.id).data?.layers ?? []);
  const latest = iterations.data?.at(-1);

  return (
    <Card
      title="Model"
      intro={latest && describe(latest, layers)}
      actions={
        hasRole(project, "lead") &&
        project.started_at && (
          <Button compact busy={retrain.isPending || training} onClick={() => retrain.mutate()}>
            {training ? "Retraining…" : "Retrain now"}
          </Button>
        )
      }
    >
      <ErrorState error={retrain.error} />
      <Loaded query={iterations}>
        {(rows) =>
          latest ? (
            <>
              <LatestScores evaluation={latest.evaluation} />
              <LearningCurve iterations={rows} />
              <IterationTable iterations={rows} />
            </>
          ) : (
            <Empty title="No model yet">
              Annotators need not wait for it. It is retrained whenever a batch is nearly done.
            </Empty>
          )
        }
      </Loaded>
    </Card>
  );
}

function describe(iteration: Api["Iteration"], layers: Layer[]): string {
  const { number, answered_units, evaluation, layer, recipe } = iteration;
  const scored = layers.find(({ kind }) => kind === layer);
  const about = scored && (layers.length > 1 || layer !== "labels") ? `, for “${scored.name}”` : "";
  const classic = recipe === "classic" && layer !== "spans" ? ", classic recipe" : "";
  const state = `Iteration ${number}${about}${classic}, after ${counted(answered_units, "answered unit")}.`;
  switch (evaluation.basis) {
    case "reference":
      return `${state} Scored on the reference sample, which the model has not seen, with 95% intervals.`;
    case "cross-validation":
      return `${state} Scored by cross-validation on the answers, with 95% intervals. Those units need not be typical of the corpus.`;
    case "test split":
      return `${state} Scored on the classic recipe’s test split, with 95% intervals.`;
    default:
      return `${state} It is retrained whenever a batch is nearly done.`;
  }
}

function LatestScores({ evaluation }: { evaluation: Api["Evaluation"] }) {
  if (evaluation.basis === "none") {
    return (
      <Empty title="Its scores are undefined">At its last training: {evaluation.f1.reason}</Empty>
    );
  }
  return (
    <dl className="figures">
      {SCORES.filter(({ key }) => key === "f1" || evaluation[key].n > 0).map(({ key, name }) => (
        <EstimateFigure key={key} name={name} estimate={evaluation[key]} />
      ))}
    </dl>
  );
}
