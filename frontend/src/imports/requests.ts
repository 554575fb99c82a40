import { useQuery } from "@tanstack/react-query";

import { projectKey, queryClient } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Api } from "../api/types";
import { isUnderWay, refreshIfJobEnded } from "../jobs/useJobs";

export type Import = Api["Import"];
export type ImportOptions = Api["ImportOptions"];

export interface ReadingOptionsProps {
  preview: Api["Preview"];
  options: ImportOptions;
  onChange: (changes: ImportOptions) => void;
}

const POLL_MS = 700;
const IMPORT = "/api/projects/{project_id}/imports/{import_id}";

function jobsOf(imports: Import[]) {
  return imports.flatMap(({ job }) => job ?? []);
}

export function useImports(projectId: number, enabled = true) {
  const queryKey = projectKey(projectId, "imports");
  return useQuery({
    queryKey,
    enabled,
    queryFn: async () => {
      const now = await unwrap(api.GET("/api/projects/{project_id}/imports", inProject(projectId)));
      const before = queryClient.getQueryData<Import[]>(queryKey);
      if (before) refreshIfJobEnded(projectId, jobsOf(before), jobsOf(now));
      return now;
    },
    refetchInterval: ({ state }) => jobsOf(state.data ?? []).some(isUnderWay) && POLL_MS,
  });
}

export function importRequests(projectId: number, importId: number) {
  const where = inProject(projectId, { import_id: importId });
  return {
    preview: () => unwrap(api.GET(`${IMPORT}/preview`, where)),
    change: (body: ImportOptions) => unwrap(api.PATCH(IMPORT, { ...where, body })),
    start: () => unwrap(api.POST(`${IMPORT}/start`, where)),
    discard: () => unwrap(api.DELETE(IMPORT, where)),
  };
}
