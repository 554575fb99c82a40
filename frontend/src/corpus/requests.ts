import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { projectKey, refreshProject } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Api, Project } from "../api/types";
import { memberRequests } from "../members/requests";
import { hasRole } from "../projects/roles";
import { filterOf, type View } from "./address";

export const PAGE_SIZE = 50;

const PROJECT = "/api/projects/{project_id}";

export type Design = Omit<Api["NewDocumentSampleRequest"], "name">;

function withQuery<Query>(projectId: number, query: Query) {
  return { params: { ...inProject(projectId).params, query } };
}

/** Never fetched ahead: the server records a reviewer as having seen what it sends. */
export function useUnits(projectId: number, view: View) {
  const query = { ...filterOf(view), order: view.order, offset: view.offset, limit: PAGE_SIZE };
  return useQuery({
    queryKey: projectKey(projectId, "units", JSON.stringify(query)),
    queryFn: () => unwrap(api.GET(`${PROJECT}/units`, withQuery(projectId, query))),
    placeholderData: keepPreviousData,
  });
}

function useReviewersList<Item>(project: Project, name: string, queryFn: () => Promise<Item[]>) {
  const enabled = hasRole(project, "reviewer");
  return useQuery({ queryKey: projectKey(project.id, name), queryFn, enabled });
}

export function useAnnotators(project: Project) {
  return useReviewersList(project, "members", memberRequests(project.id).list);
}

export function useMetadata(project: Project) {
  return useReviewersList(project, "metadata", () =>
    unwrap(api.GET(`${PROJECT}/metadata`, inProject(project.id))),
  );
}

export function useSamples(project: Project) {
  return useReviewersList(project, "samples", () =>
    unwrap(api.GET(`${PROJECT}/samples`, inProject(project.id))),
  );
}

export function useBulkEdits(project: Project) {
  return useReviewersList(project, "bulk-edits", () =>
    unwrap(api.GET(`${PROJECT}/bulk-edits`, inProject(project.id))),
  );
}

export function useAllocation(projectId: number, design: Design) {
  return useQuery({
    queryKey: projectKey(projectId, "allocation", JSON.stringify(design)),
    queryFn: () => unwrap(api.GET(`${PROJECT}/samples/preview`, withQuery(projectId, design))),
    placeholderData: keepPreviousData,
    enabled: Number.isInteger(design.size) && design.size > 0,
  });
}

export function corpusRequests(projectId: number) {
  const project = inProject(projectId);
  async function refreshed<Result>(result: Result) {
    await refreshProject(projectId);
    return result;
  }
  return {
    label: (body: Api["BulkLabelRequest"]) =>
      unwrap(api.POST(`${PROJECT}/bulk-edits`, { ...project, body })).then(refreshed),
    undo: (edit_id: number) =>
      unwrap(api.DELETE(`${PROJECT}/bulk-edits/{edit_id}`, inProject(projectId, { edit_id }))).then(
        refreshed,
      ),
    send: (body: Api["SendRequest"]) =>
      unwrap(api.POST(`${PROJECT}/queue/send`, { ...project, body })).then(refreshed),
    makeKnown: (body: Api["NewKnownAnswersRequest"]) =>
      unwrap(api.POST(`${PROJECT}/known-answers`, { ...project, body })).then(refreshed),
    draw: (body: Api["NewDocumentSampleRequest"]) =>
      unwrap(api.POST(`${PROJECT}/samples`, { ...project, body })).then(refreshed),
    deleteSample: (sample_id: number) =>
      unwrap(
        api.DELETE(`${PROJECT}/samples/{sample_id}`, inProject(projectId, { sample_id })),
      ).then(refreshed),
    workOn: (sample: number | null) =>
      unwrap(api.PATCH(PROJECT, { ...project, body: { sample } })).then(refreshed),
  };
}
