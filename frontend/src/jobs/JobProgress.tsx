import { useMutation } from "@tanstack/react-query";

import { refreshProject } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Job, Project } from "../api/types";
import { Button } from "../components/Button";
import { ErrorState } from "../components/ErrorState";
import { Notice } from "../components/Notice";
import { ProgressBar } from "../components/ProgressBar";
import { hasRole } from "../projects/roles";
import { formatShare } from "../text/numbers";

export const JOB_NAMES = {
  import: "Import",
  iteration: "Retraining",
  embedding: "Embeddings",
  doubts: "Search for doubtful answers",
  comparison: "Annotators' models",
  freezing: "Freezing a model",
  auto_coding: "Auto-coding",
  new_units: "Auto-coding new documents",
  findings: "Findings",
  restore: "Restoring a project",
  demo: "Sample project",
};

/** How far a job is, or why it failed. Nothing once it is done. */
export function JobProgress({ job }: { job: Job }) {
  if (job.state === "done") return null;
  if (job.state === "failed") return <Notice tone="error">{job.error}</Notice>;
  const waiting = job.error ? `${job.error} It will be tried again.` : "Waiting for its turn…";
  return (
    <div className="stack tight">
      <ProgressBar label={JOB_NAMES[job.kind]} value={job.progress} />
      <p className="muted small">
        {job.state === "waiting"
          ? waiting
          : `${job.message || "Starting"} · ${formatShare(job.progress)}`}
      </p>
    </div>
  );
}

export function RetryButton({ project, job }: { project: Project; job: Job }) {
  const retry = useMutation({
    mutationFn: () =>
      unwrap(
        api.POST(
          "/api/projects/{project_id}/jobs/{job_id}/retry",
          inProject(project.id, { job_id: job.id }),
        ),
      ),
    onSuccess: () => refreshProject(project.id, "jobs"),
  });
  if (job.state !== "failed" || !hasRole(project, "lead")) return null;
  return (
    <>
      <div>
        <Button compact busy={retry.isPending} onClick={() => retry.mutate()}>
          Try again
        </Button>
      </div>
      <ErrorState error={retry.error} />
    </>
  );
}
