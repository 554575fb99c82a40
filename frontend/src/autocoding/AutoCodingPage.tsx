import "./autocoding.css";

import { useState } from "react";

import { useSchema } from "../api/queries";
import type { ProjectPageProps } from "../api/types";
import { Loaded } from "../components/Loaded";
import { Page } from "../components/Page";
import { JobProgress } from "../jobs/JobProgress";
import { WorkerWarning } from "../jobs/WorkerWarning";
import { hasRole } from "../projects/roles";
import { AppliedCard } from "./AppliedCard";
import { AuditCard } from "./AuditCard";
import { codedLabels, type Setting } from "./board";
import { FreezeCard } from "./FreezeCard";
import { Planning } from "./Planning";
import { useAutoCoding } from "./requests";
import { ReuseCards } from "./ReuseCards";

export default function AutoCodingPage({ project }: ProjectPageProps) {
  const [schema, query] = [useSchema(project.id), useAutoCoding(project.id)];
  const labels = schema.data ? codedLabels(schema.data) : [];
  const hasSteps = labels.some(({ parent }) => parent !== null);
  const leads = hasRole(project, "lead");
  return (
    <Page
      title="Auto-coding"
      intro="Let a model code the units that it can be shown to get right, and leave the rest to people."
    >
      <WorkerWarning projectId={project.id} />
      <Loaded query={schema}>
        {() => (
          <Loaded query={query}>
            {(status) => <Stages setting={{ project, status, labels, hasSteps, leads }} />}
          </Loaded>
        )}
      </Loaded>
    </Page>
  );
}

function Stages({ setting }: { setting: Setting }) {
  const { job, applied } = setting.status;
  return (
    <>
      {job && job.kind !== "freezing" && <JobProgress job={job} />}
      {applied ? (
        <>
          <AppliedCard setting={setting} applied={applied} />
          <AuditCard setting={setting} applied={applied} />
          <ReuseCards setting={setting} applied={applied} />
          <CodeAgain key={applied.applied_at} setting={setting} />
        </>
      ) : (
        <Steps setting={setting} />
      )}
    </>
  );
}

function Steps({ setting }: { setting: Setting }) {
  const { model } = setting.status;
  return (
    <>
      <FreezeCard setting={setting} />
      {model && !model.outdated && (
        <Planning key={model.number} setting={setting} model={model.number} />
      )}
    </>
  );
}

function CodeAgain({ setting }: { setting: Setting }) {
  const { model, applied } = setting.status;
  const [open, setOpen] = useState(model?.number !== applied?.model.number);
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Code again, with more checks, another target or a newer model</summary>
      {open && (
        <div className="stack coding-unfolded">
          <Steps setting={setting} />
        </div>
      )}
    </details>
  );
}
