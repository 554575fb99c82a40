import { useQuery } from "@tanstack/react-query";

import { projectKey, refreshProject } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Api } from "../api/types";
import { memberRequests } from "../members/requests";

const ROUNDS = "/api/projects/{project_id}/rounds";
const POLL_MS = 15_000;

export function useRounds(projectId: number) {
  return useQuery({
    queryKey: projectKey(projectId, "rounds"),
    queryFn: () => unwrap(api.GET(ROUNDS, inProject(projectId))),
    refetchInterval: POLL_MS,
  });
}

export function useMembers(projectId: number) {
  return useQuery({
    queryKey: projectKey(projectId, "members"),
    queryFn: memberRequests(projectId).list,
  });
}

export function roundRequests(projectId: number, number: number) {
  const round = inProject(projectId, { number });
  // The project's overlap and its queue follow the plan.
  const refresh = () => refreshProject(projectId);
  return {
    startNext: (plan: Api["PatchedPlanRequest"]) =>
      unwrap(
        api.POST(ROUNDS, { ...inProject(projectId), body: { ...plan, number: number + 1 } }),
      ).then(refresh),
    change: (body: Api["PatchedPlanRequest"]) =>
      unwrap(api.PATCH(`${ROUNDS}/{number}`, { ...round, body })).then(refresh),
    handOn: (body: Api["HandOnRequest"]) =>
      unwrap(api.POST(`${ROUNDS}/{number}/hand-on`, { ...round, body })).then(refresh),
  };
}
