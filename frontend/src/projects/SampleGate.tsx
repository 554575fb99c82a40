import type { ReactNode } from "react";

import type { Project } from "../api/types";
import { Loaded } from "../components/Loaded";
import { Page } from "../components/Page";
import { JobProgress, RetryButton } from "../jobs/JobProgress";
import { useJobs } from "../jobs/useJobs";
import { WorkerWarning } from "../jobs/WorkerWarning";

/** Holds a sample project's pages back until the job that fills it is done. */
export default function SampleGate({
  project,
  children,
}: {
  project: Project;
  children: ReactNode;
}) {
  const query = useJobs(project.id, { poll: false });
  return (
    <Loaded query={query}>
      {({ jobs }) => {
        const job = jobs.find(({ kind }) => kind === "demo");
        if (!job || job.state === "done") return children;
        return (
          <Page
            narrow
            title="Preparing the sample project"
            intro="Movestep is writing job ads, simulating two annotators and training a model on their answers."
          >
            <WorkerWarning projectId={project.id} />
            <div className="card stack">
              <JobProgress job={job} />
              <RetryButton project={project} job={job} />
            </div>
          </Page>
        );
      }}
    </Loaded>
  );
}
