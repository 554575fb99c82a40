import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { searchOf } from "../agreement/address";
import { projectKey, refreshProject } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import { whileUnderWay } from "../jobs/Analysis";

const FINDINGS = "/api/projects/{project_id}/findings";

export interface Scope {
  layer: number;
  field?: string;
}

/** Names no layer or field, so it cannot fail when new findings lack the chosen one. */
export function useFindings(projectId: number) {
  return useQuery({
    queryKey: projectKey(projectId, "findings", "state"),
    queryFn: () => unwrap(api.GET(FINDINGS, inProject(projectId))),
    refetchInterval: (query) => whileUnderWay(query),
  });
}

/** Comes with its field, so that groups are never captioned with one that is still loading. */
export function useFindingsOf(projectId: number, query: Scope, computedAt: string | null) {
  return useQuery({
    queryKey: projectKey(projectId, "findings", computedAt ?? "", searchOf(query)),
    queryFn: async () => {
      const params = { ...inProject(projectId).params, query };
      const { result } = await unwrap(api.GET(FINDINGS, { params }));
      return { result, field: query.field };
    },
    placeholderData: keepPreviousData,
  });
}

export async function compute(projectId: number) {
  await unwrap(api.POST(FINDINGS, inProject(projectId)));
  await refreshProject(projectId, "findings", "state");
}
