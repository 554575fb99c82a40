import { useState } from "react";

import type { Job, Project } from "../api/types";
import { Badge } from "../components/Badge";
import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { Loaded } from "../components/Loaded";
import type { Tone } from "../components/Notice";
import { formatMoment } from "../text/dates";
import { JOB_NAMES, JobProgress, RetryButton } from "./JobProgress";
import { useJobs } from "./useJobs";

const LATEST = 3;
const TONES: Record<Job["state"], Tone> = {
  waiting: "neutral",
  running: "info",
  done: "success",
  failed: "error",
};

export function JobList({ project }: { project: Project }) {
  const [all, setAll] = useState(false);
  const query = useJobs(project.id, { poll: false });
  return (
    <Card title="Jobs">
      <Loaded query={query}>
        {({ jobs }) => {
          if (jobs.length === 0) return <p className="muted small">Nothing has run yet.</p>;
          // A later retraining makes up for a failed one, but nothing does for a failed import.
          const notable = jobs.filter(
            (job, index) =>
              index < LATEST ||
              (job.state !== "done" &&
                (job.kind === "import" || job === jobs.find(({ kind }) => kind === job.kind))),
          );
          return (
            <>
              <ul className="plain-list divided">
                {(all ? jobs : notable).map((job) => (
                  <li key={job.id} className="stack tight">
                    <div className="row spread small">
                      <span>
                        {JOB_NAMES[job.kind]} ·{" "}
                        <span className="muted">{formatMoment(job.created_at)}</span>
                      </span>
                      <Badge tone={TONES[job.state]}>{job.state}</Badge>
                    </div>
                    <JobProgress job={job} />
                    <RetryButton project={project} job={job} />
                  </li>
                ))}
              </ul>
              {notable.length < jobs.length && (
                <Button compact variant="quiet" onClick={() => setAll(!all)}>
                  {all ? "Show fewer" : "Show earlier jobs"}
                </Button>
              )}
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}
