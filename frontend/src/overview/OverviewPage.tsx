import "./overview.css";

import { Link } from "wouter";

import { useProgress } from "../api/queries";
import type { Project, ProjectPageProps } from "../api/types";
import { buttonClass } from "../components/Button";
import { Empty } from "../components/Empty";
import { Loaded } from "../components/Loaded";
import { Page } from "../components/Page";
import { JobList } from "../jobs/JobList";
import { WorkerWarning } from "../jobs/WorkerWarning";
import { FindingNotice } from "../model/finding";
import { projectPath } from "../projects/addresses";
import { hasRole } from "../projects/roles";
import { Checklist } from "../setup/Checklist";
import { AgreementCard } from "./AgreementCard";
import { ModelCard } from "./ModelCard";
import { AnnotatorsCard, ProgressFigures } from "./Progress";

const PROGRESS_POLL_MS = 10_000;

export default function OverviewPage({ project }: ProjectPageProps) {
  const started = project.started_at !== null;
  const annotate = started && project.codes && (
    <Link
      href={projectPath(project.id, "annotate")}
      className={buttonClass({ variant: "primary" })}
    >
      Go to your batch
    </Link>
  );
  return (
    <Page narrow={!started} title={project.name} intro={project.description} actions={annotate}>
      <WorkerWarning projectId={project.id} />
      {started ? <Dashboard project={project} /> : <BeforeStart project={project} />}
    </Page>
  );
}

function BeforeStart({ project }: { project: Project }) {
  if (hasRole(project, "lead")) return <Checklist project={project} />;
  return (
    <div className="card">
      <Empty title="This project has not started">
        Progress and agreement appear here once its lead has started it.
      </Empty>
    </div>
  );
}

function Dashboard({ project }: { project: Project }) {
  return (
    <Loaded query={useProgress(project.id, PROGRESS_POLL_MS)}>
      {(progress) => (
        <>
          <FindingNotice project={project} />
          <ProgressFigures progress={progress} />
          <div className="dashboard">
            <div className="dashboard-side">
              <AnnotatorsCard annotators={progress.annotators} />
              <JobList project={project} />
            </div>
            <div className="stack">
              <ModelCard project={project} />
              <AgreementCard projectId={project.id} doubleCoded={progress.double_coded} />
            </div>
          </div>
        </>
      )}
    </Loaded>
  );
}
