import { useQuery } from "@tanstack/react-query";

import { projectKey, refreshProject } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Api } from "../api/types";

const PROJECT = "/api/projects/{project_id}";
/** People write their reasons during the meeting. */
const POLL_MS = 3000;
const SLOW_POLL_MS = 10_000;

export function useTopics(projectId: number) {
  return useQuery({
    queryKey: projectKey(projectId, "discussions", "topics"),
    queryFn: () => unwrap(api.GET(`${PROJECT}/discussions`, inProject(projectId))),
    refetchInterval: SLOW_POLL_MS,
  });
}

export function useDiscussion(projectId: number, label_id: number) {
  return useQuery({
    queryKey: projectKey(projectId, "discussions", label_id),
    queryFn: () =>
      unwrap(api.GET(`${PROJECT}/discussions/{label_id}`, inProject(projectId, { label_id }))),
    refetchInterval: POLL_MS,
    // The order of the cases is fixed by the first answer, which must not be an old one.
    gcTime: 0,
  });
}

/** On all double-coded units, since cases are drawn from them all. */
export function useLayerAgreement(projectId: number, layer: number) {
  const params = {
    ...inProject(projectId).params,
    query: { layer, basis: "double_coded" as const },
  };
  return useQuery({
    queryKey: projectKey(projectId, "weak labels", layer),
    queryFn: () => unwrap(api.GET(`${PROJECT}/agreement`, { params })),
  });
}

export function useSecondLooks(projectId: number) {
  return useQuery({
    queryKey: projectKey(projectId, "second-looks"),
    queryFn: () => unwrap(api.GET(`${PROJECT}/second-looks`, inProject(projectId))),
    refetchInterval: SLOW_POLL_MS,
  });
}

export function useSecondLookPreview(projectId: number, label: number, which: Api["Which"]) {
  const params = { ...inProject(projectId).params, query: { label, which } };
  return useQuery({
    queryKey: projectKey(projectId, "second-look preview", label, which),
    queryFn: () => unwrap(api.GET(`${PROJECT}/second-looks/preview`, { params })),
  });
}

export function discussionRequests(projectId: number) {
  const refresh = (part: string) => () => refreshProject(projectId, part);
  const ofCase = (case_id: number) => inProject(projectId, { case_id });
  return {
    draw: (label_id: number, count: number) =>
      unwrap(
        api.POST(`${PROJECT}/discussions/{label_id}`, {
          ...inProject(projectId, { label_id }),
          body: { count },
        }),
      ).then(refresh("discussions")),
    giveReason: (id: number, text: string) =>
      unwrap(api.PUT(`${PROJECT}/cases/{case_id}/reason`, { ...ofCase(id), body: { text } })).then(
        refresh("discussions"),
      ),
    conclude: (id: number, body: Api["ConclusionRequest"]) =>
      unwrap(api.PUT(`${PROJECT}/cases/{case_id}/outcome`, { ...ofCase(id), body })).then(() =>
        refreshProject(projectId),
      ),
    sendBack: (body: Api["NewSecondLookRequest"]) =>
      unwrap(api.POST(`${PROJECT}/second-looks`, { ...inProject(projectId), body })).then(
        refresh("second-looks"),
      ),
    cancel: (request_id: number) =>
      unwrap(
        api.DELETE(`${PROJECT}/second-looks/{request_id}`, inProject(projectId, { request_id })),
      ).then(refresh("second-looks")),
  };
}
