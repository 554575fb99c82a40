import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";

import { projectKey, refreshProject, setProject } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Api } from "../api/types";
import { whileUnderWay } from "../jobs/Analysis";

const MODELS = "/api/projects/{project_id}/annotator-models";
const TEACHING = "/api/projects/{project_id}/teaching";
const OVERRIDE = `${TEACHING}/{label_id}` as const;

export function useComparison(projectId: number) {
  return useQuery({
    queryKey: projectKey(projectId, "annotator-models"),
    queryFn: () => unwrap(api.GET(MODELS, inProject(projectId))),
    refetchInterval: (query) => whileUnderWay(query),
  });
}

export async function compare(projectId: number) {
  await unwrap(api.POST(MODELS, inProject(projectId)));
  await refreshProject(projectId, "annotator-models");
}

export function useLimitChange(projectId: number) {
  return useMutation({
    mutationFn: (drop_limit: number) =>
      unwrap(
        api.PATCH("/api/projects/{project_id}", { ...inProject(projectId), body: { drop_limit } }),
      ),
    onSuccess: (saved) => {
      setProject(saved);
      return refreshProject(projectId, "annotator-models");
    },
  });
}

/** Each comparison proposes the hybrid anew, so its time is part of the key. */
export function useTeachers(projectId: number, comparedAt?: string | null) {
  return useQuery({
    queryKey: projectKey(projectId, "teaching", comparedAt ?? ""),
    queryFn: () => unwrap(api.GET(TEACHING, inProject(projectId))),
    placeholderData: keepPreviousData,
  });
}

export function useTeachingChange(projectId: number) {
  return useMutation({
    mutationFn: (body: Api["NewTeachingRequest"]) =>
      unwrap(api.PUT(TEACHING, { ...inProject(projectId), body })),
    onSuccess: () => refreshProject(projectId, "teaching"),
  });
}

/** To an annotator, to the final labels (null), or back to what was proposed. */
export function useOverride(projectId: number, label_id: number) {
  const address = inProject(projectId, { label_id });
  return useMutation({
    // Arrow keys in a closed select send one change after another, and the last must win.
    scope: { id: `teaching ${label_id}` },
    mutationFn: (annotator: number | null | "proposed") =>
      unwrap(
        annotator === "proposed"
          ? api.DELETE(OVERRIDE, address)
          : api.PUT(OVERRIDE, { ...address, body: { annotator } }),
      ),
    onSuccess: () => refreshProject(projectId, "teaching"),
  });
}
