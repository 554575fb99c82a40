import { useMutation } from "@tanstack/react-query";
import { useEffect } from "react";

import { keepFocus } from "../annotate/ChoiceRow";
import { refreshProject } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import { Button } from "../components/Button";
import { ErrorState } from "../components/ErrorState";
import { JobProgress } from "../jobs/JobProgress";
import { isUnderWay, useJobs } from "../jobs/useJobs";
import { WorkerWarning } from "../jobs/WorkerWarning";
import { formatMoment } from "../text/dates";

export function DoubtSearch(props: { projectId: number; onFound: () => Promise<void> }) {
  const { projectId, onFound } = props;
  const job = useJobs(projectId, { poll: false }).data?.jobs.find(({ kind }) => kind === "doubts");
  const start = useMutation({
    mutationFn: () =>
      unwrap(api.POST("/api/projects/{project_id}/adjudication/doubts", inProject(projectId))),
    onSuccess: () => refreshProject(projectId, "jobs"),
  });
  const finished = job?.state === "done" && job.id;
  useEffect(() => {
    if (finished) void onFound();
  }, [finished, onFound]);

  const running = isUnderWay(job ?? null);
  return (
    <div className="stack tight">
      <div className="row spread">
        <p className="muted small">
          Each unit is judged by a model that did not learn from it. The model can be wrong.
          {job?.state === "done" && ` Last search: ${formatMoment(job.created_at)}.`}
        </p>
        <Button
          compact
          variant={job ? "plain" : "primary"}
          busy={start.isPending || running}
          onMouseDown={keepFocus}
          onClick={() => start.mutate()}
        >
          {job ? "Search again" : "Search for doubtful answers"}
        </Button>
      </div>
      <ErrorState error={start.error} />
      {job && <JobProgress job={job} />}
      {running && <WorkerWarning projectId={projectId} />}
    </div>
  );
}
