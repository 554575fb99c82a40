import "./imports.css";

import { useState } from "react";

import type { Project } from "../api/types";
import { Card } from "../components/Card";
import { Loaded } from "../components/Loaded";
import { Notice } from "../components/Notice";
import { JobProgress } from "../jobs/JobProgress";
import { isUnderWay } from "../jobs/useJobs";
import { WorkerWarning } from "../jobs/WorkerWarning";
import { formatMoment } from "../text/dates";
import { DiscardButton } from "./DiscardButton";
import { DropZone } from "./DropZone";
import { ImportDraft } from "./ImportDraft";
import { ImportNotes } from "./ImportNotes";
import { type Import, useImports } from "./requests";
import { UndoButton } from "./UndoButton";
import { describe, nameOf } from "./wording";

/** The way in for new files, and every import that is unfinished or has only just finished. */
export function Imports({ project }: { project: Project }) {
  return (
    <>
      <WorkerWarning projectId={project.id} />
      <Loaded query={useImports(project.id)}>
        {(imports) => <Current project={project} imports={imports} />}
      </Loaded>
    </>
  );
}

function Current({ project, imports }: { project: Project; imports: Import[] }) {
  const [past] = useState(() => imports.filter(({ summary }) => summary).map(({ id }) => id));
  return (
    <>
      <DropZone projectId={project.id} prominent={!imports.length && !project.counts.documents} />
      {imports
        .filter(({ id }) => !past.includes(id))
        .map((source) => (
          <CurrentImport key={source.id} projectId={project.id} source={source} />
        ))}
    </>
  );
}

function CurrentImport({ projectId, source }: { projectId: number; source: Import }) {
  const { job, summary } = source;
  const name = nameOf(source);
  if (summary) {
    return (
      <>
        <Notice
          tone="success"
          title={`Imported ${name}`}
          action={<UndoButton projectId={projectId} source={source} />}
        >
          {describe(summary)}
        </Notice>
        <ImportNotes finished notes={summary.notes} />
      </>
    );
  }
  if (job && isUnderWay(job)) {
    return (
      <Card title={`Importing ${name}`} intro="You can leave this page. The import goes on.">
        <JobProgress job={job} />
        {/* Away from where Import was, so that a double click cannot land on it. */}
        {job.state === "waiting" && (
          <div className="row">
            <DiscardButton projectId={projectId} importId={source.id} />
          </div>
        )}
      </Card>
    );
  }
  return <ImportDraft projectId={projectId} source={source} name={name} />;
}

export function ImportHistory({ projectId }: { projectId: number }) {
  const finished = useImports(projectId).data?.filter(({ summary }) => summary) ?? [];
  if (finished.length === 0) return null;
  return (
    <Card title="Imports">
      <ul className="plain-list divided small">
        {finished.map((source) => (
          <li key={source.id}>
            <div className="row spread">
              <strong dir="auto">{nameOf(source)}</strong>
              <span className="muted">{formatMoment(source.created_at)}</span>
            </div>
            <div className="row spread">
              <p className="muted">{source.summary && describe(source.summary)}</p>
              <UndoButton projectId={projectId} source={source} />
            </div>
            {source.summary && source.summary.notes.length > 0 && (
              <details>
                <summary>What was left out, and how it was read</summary>
                <div className="stack tight">
                  <ImportNotes finished notes={source.summary.notes} />
                </div>
              </details>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}
