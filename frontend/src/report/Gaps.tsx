import { useMutation } from "@tanstack/react-query";
import { Link } from "wouter";

import { refreshProject } from "../api/cache";
import type { Api, Project } from "../api/types";
import { Badge } from "../components/Badge";
import { Button, buttonClass } from "../components/Button";
import { Card } from "../components/Card";
import { ErrorState } from "../components/ErrorState";
import type { Tone } from "../components/Notice";
import { compute } from "../findings/requests";
import { JobProgress } from "../jobs/JobProgress";
import { isUnderWay, useJobs } from "../jobs/useJobs";
import { projectPath } from "../projects/addresses";
import { PROJECT_PAGES } from "../shell/projectPages";

type Gap = Api["ReportGap"];

const STATES: Record<Gap["state"], { name: string; tone: Tone }> = {
  outdated: { name: "Out of date", tone: "warning" },
  unfinished: { name: "Unfinished", tone: "warning" },
  missing: { name: "Missing", tone: "info" },
  unused: { name: "Optional", tone: "neutral" },
};

export function Gaps({ project, gaps }: { project: Project; gaps: Gap[] }) {
  const title = "Before you attach it";
  if (gaps.length === 0) return <Card title={title} intro="Nothing is missing or out of date." />;
  return (
    <Card title={title} intro="You can download the report anyway. It mentions each of these.">
      <ul className="plain-list divided">
        {gaps.map((gap) => (
          <li key={gap.message} className="report-gap">
            <div>
              <h3>
                {gap.section} <Badge tone={STATES[gap.state].tone}>{STATES[gap.state].name}</Badge>
              </h3>
              <p className="muted small">{gap.message}</p>
            </div>
            {gap.page === "findings" ? (
              <ComputeFindings projectId={project.id} />
            ) : (
              <Link
                href={projectPath(project.id, gap.page)}
                className={buttonClass({ compact: true })}
              >
                Go to {PROJECT_PAGES.find(({ path }) => path === gap.page)?.title}
              </Link>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}

function ComputeFindings({ projectId }: { projectId: number }) {
  const jobs = useJobs(projectId, { poll: false }).data?.jobs;
  const job = jobs?.find(({ kind }) => kind === "findings") ?? null;
  const start = useMutation({
    mutationFn: () => compute(projectId),
    onSuccess: () => refreshProject(projectId, "jobs"),
  });
  return (
    <>
      <Button compact busy={start.isPending || isUnderWay(job)} onClick={() => start.mutate()}>
        Compute findings
      </Button>
      <div className="report-gap-status">
        <ErrorState error={start.error} />
        {job && <JobProgress job={job} />}
      </div>
    </>
  );
}
