import { useQuery } from "@tanstack/react-query";

import { projectKey, queryClient, refreshProject } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Api, Project } from "../api/types";

const GUIDELINES = "/api/projects/{project_id}/guidelines";
const VERSION = `${GUIDELINES}/{version}` as const;

/** A version never changes, so whatever is asked about one is asked once. */
const FOREVER = { staleTime: Infinity };

export function useGuidelines(projectId: number, version: number) {
  return useQuery({
    queryKey: projectKey(projectId, "guidelines", "text", version),
    queryFn: () => unwrap(api.GET(VERSION, inProject(projectId, { version }))),
    ...FOREVER,
  });
}

export function useVersions(projectId: number, newest: number) {
  return useQuery({
    queryKey: projectKey(projectId, "guidelines", "versions", newest),
    queryFn: () => unwrap(api.GET(GUIDELINES, inProject(projectId))),
    ...FOREVER,
  });
}

export function useDiff(projectId: number, since: number, version: number) {
  const params = { ...inProject(projectId, { version }).params, query: { since } };
  return useQuery({
    queryKey: projectKey(projectId, "guidelines", "diff", since, version),
    queryFn: () => unwrap(api.GET(`${VERSION}/diff`, { params })),
    ...FOREVER,
  });
}

/** Raises one of the cached project's version numbers, without waiting for a request. */
export function raise(
  projectId: number,
  field: "guideline_version" | "guideline_read",
  version: number,
): void {
  queryClient.setQueryData<Project>(projectKey(projectId, "details"), (project) =>
    project && project[field] < version ? { ...project, [field]: version } : undefined,
  );
}

export async function markRead(projectId: number, version: number): Promise<void> {
  await unwrap(api.POST(`${VERSION}/read`, inProject(projectId, { version })));
  await refreshProject(projectId, "details");
}

export function previewGuidelines(projectId: number, text: string) {
  return unwrap(api.POST(`${GUIDELINES}/preview`, { ...inProject(projectId), body: { text } }));
}

export async function saveGuidelines(projectId: number, body: Api["NewGuidelineRequest"]) {
  const saved = await unwrap(api.POST(GUIDELINES, { ...inProject(projectId), body }));
  queryClient.setQueryData(projectKey(projectId, "guidelines", "text", saved.version), saved);
  raise(projectId, "guideline_read", saved.version);
  raise(projectId, "guideline_version", saved.version);
}
