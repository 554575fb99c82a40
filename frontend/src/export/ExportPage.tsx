import "./export.css";

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { projectKey } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Api, ProjectPageProps } from "../api/types";
import { Figure } from "../components/Figure";
import { Loaded } from "../components/Loaded";
import { Notice } from "../components/Notice";
import { Page } from "../components/Page";
import { isUnderWay, useJobs } from "../jobs/useJobs";
import { hasRole } from "../projects/roles";
import { formatCount } from "../text/numbers";
import { ArchiveCard } from "./ArchiveCard";
import { ContentsCard } from "./ContentsCard";
import { DownloadCard } from "./DownloadCard";
import { FormatCard } from "./FormatCard";
import { type Choices, FIRST_CHOICES } from "./request";
import { PastReveals, Withheld } from "./Withheld";

export default function ExportPage({ project }: ProjectPageProps) {
  const query = useQuery({
    queryKey: projectKey(project.id, "export"),
    queryFn: () =>
      unwrap(api.GET("/api/projects/{project_id}/export/summary", inProject(project.id))),
    staleTime: 0,
    // An earlier visit's summary may not know of the auto-codes, and would offer a file without them.
    gcTime: 0,
  });
  return (
    <Page title="Export" intro="Download the text with its labels, at any time.">
      <Loaded query={query}>
        {(summary) => (
          <>
            <dl className="card figures">
              <Figure name="Units" value={formatCount(summary.units)} />
              <Figure name="Units answered" value={formatCount(summary.answered)} />
              {summary.partial > 0 && (
                <Figure name="Units partly answered" value={formatCount(summary.partial)} />
              )}
              {summary.auto_coded > 0 && (
                <Figure name="Units auto-coded" value={formatCount(summary.auto_coded)} />
              )}
              <Figure name="Answers" value={formatCount(summary.answers)} />
              <Figure name="Units disputed" value={formatCount(summary.disputed)} />
            </dl>
            <CodesUnderWay projectId={project.id} />
            <Withheld projectId={project.id} units={summary.withheld} />
            <Download projectId={project.id} summary={summary} />
            {hasRole(project, "lead") && (
              <ArchiveCard projectId={project.id} withheld={summary.withheld} />
            )}
            <PastReveals reveals={summary.reveals} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function CodesUnderWay({ projectId }: { projectId: number }) {
  const jobs = useJobs(projectId).data?.jobs ?? [];
  const writing = jobs.some(
    (job) => ["auto_coding", "new_units"].includes(job.kind) && isUnderWay(job),
  );
  if (!writing) return null;
  return (
    <Notice tone="warning" title="Auto-codes are being written">
      A file that you download now will not hold them. This page shows them when they are ready.
    </Notice>
  );
}

function Download({ projectId, summary }: { projectId: number; summary: Api["ExportSummary"] }) {
  const [choices, setChoices] = useState(FIRST_CHOICES);
  const change = (changed: Partial<Choices>) => setChoices({ ...choices, ...changed });
  return (
    <div className="export-columns">
      <FormatCard choices={choices} onChange={change} />
      <div className="stack">
        <ContentsCard choices={choices} onChange={change} summary={summary} />
        <DownloadCard projectId={projectId} summary={summary} choices={choices} />
      </div>
    </div>
  );
}
