import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { projectKey, refreshProject, setProject } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Api } from "../api/types";

const PROJECT = "/api/projects/{project_id}";
export const PAGE_SIZE = 10;

export type Person = Api["AnnotatorQuality"];
export type Against = "gold" | "practice" | "resolutions" | "recheck";

function asking<Query>(projectId: number, query: Query) {
  return { params: { ...inProject(projectId).params, query } };
}

export function useQuality(projectId: number, layer: number | undefined) {
  return useQuery({
    queryKey: projectKey(projectId, "quality", layer ?? ""),
    queryFn: () => unwrap(api.GET(`${PROJECT}/quality`, asking(projectId, { layer }))),
    // A recheck changes it from another page.
    staleTime: 0,
    placeholderData: keepPreviousData,
  });
}

export function useScoredUnits(
  projectId: number,
  annotator: number,
  against: Against,
  offset: number,
) {
  const query = { annotator, against, offset, limit: PAGE_SIZE };
  return useQuery({
    queryKey: projectKey(projectId, "scored", annotator, against, offset),
    queryFn: () => unwrap(api.GET(`${PROJECT}/quality/units`, asking(projectId, query))),
    placeholderData: keepPreviousData,
  });
}

export function useKnownUnits(projectId: number, use: Api["Use"], offset: number) {
  const query = { use, offset, limit: PAGE_SIZE };
  return useQuery({
    queryKey: projectKey(projectId, "known", use, offset),
    queryFn: () => unwrap(api.GET(`${PROJECT}/known-answers`, asking(projectId, query))),
    placeholderData: keepPreviousData,
  });
}

export function qualityRequests(projectId: number) {
  const project = inProject(projectId);
  const unit = (unit_id: number) => inProject(projectId, { unit_id });
  async function refreshed<Result>(result: Result) {
    await refreshProject(projectId);
    return result;
  }
  return {
    configure: (body: Api["PatchedProjectSettingsRequest"]) =>
      unwrap(api.PATCH(PROJECT, { ...project, body }))
        .then(setProject)
        .then(refreshed),
    draw: (body: Api["NewKnownAnswersRequest"]) =>
      unwrap(api.POST(`${PROJECT}/known-answers`, { ...project, body })).then(refreshed),
    explain: (id: number, explanation: string) =>
      unwrap(
        api.PATCH(`${PROJECT}/known-answers/{unit_id}`, { ...unit(id), body: { explanation } }),
      ).then(() => refreshProject(projectId, "known")),
    remove: (id: number) =>
      unwrap(api.DELETE(`${PROJECT}/known-answers/{unit_id}`, unit(id))).then(refreshed),
    clear: (member_id: number, cleared: boolean) =>
      unwrap(
        api.PUT(`${PROJECT}/members/{member_id}/practice`, {
          ...inProject(projectId, { member_id }),
          body: { cleared },
        }),
      ).then(refreshed),
    recheck: (body: Api["NewRecheckRequest"]) =>
      unwrap(api.POST(`${PROJECT}/recheck`, { ...project, body })),
    endRecheck: () => unwrap(api.DELETE(`${PROJECT}/recheck`, project)).then(refreshed),
  };
}
