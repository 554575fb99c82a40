import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { projectKey } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { ProjectPageProps } from "../api/types";
import { Loaded } from "../components/Loaded";
import { Page } from "../components/Page";
import { Withheld } from "../export/Withheld";
import { WorkerWarning } from "../jobs/WorkerWarning";
import { Downloads } from "./Downloads";
import { Gaps } from "./Gaps";
import { Methods } from "./Methods";
import "./report.css";

export default function ReportPage({ project }: ProjectPageProps) {
  const [realNames, setRealNames] = useState(false);
  const query = useQuery({
    queryKey: projectKey(project.id, "report", String(realNames)),
    queryFn: () =>
      unwrap(
        api.GET("/api/projects/{project_id}/report/summary", {
          params: { ...inProject(project.id).params, query: { real_names: realNames } },
        }),
      ),
    placeholderData: keepPreviousData,
    staleTime: 0,
  });
  return (
    <Page narrow title="Report" intro="What was done and how well, to attach to a paper.">
      <WorkerWarning projectId={project.id} />
      <Loaded query={query}>
        {(summary) => (
          <>
            <Withheld projectId={project.id} units={summary.withheld} />
            <Downloads
              projectId={project.id}
              realNames={realNames}
              onRealNames={setRealNames}
              namesInText={summary.names_in_text}
            />
            <Methods key={summary.methods} text={summary.methods} />
            <Gaps project={project} gaps={summary.gaps} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
