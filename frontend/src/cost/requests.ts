import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { projectKey, refreshProject } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Api } from "../api/types";

const MEETINGS = "/api/projects/{project_id}/meetings";

export type Input = Exclude<keyof Api["CostForecast"], "effort" | "low" | "high">;
export type Assumptions = Partial<Record<Input, number>>;

export function useCost(projectId: number, query: Assumptions = {}) {
  const params = { ...inProject(projectId).params, query };
  return useQuery({
    queryKey: projectKey(projectId, "cost", JSON.stringify(query)),
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/cost", { params })),
    placeholderData: keepPreviousData,
  });
}

export function useMeetings(projectId: number) {
  return useQuery({
    queryKey: projectKey(projectId, "meetings"),
    queryFn: () => unwrap(api.GET(MEETINGS, inProject(projectId))),
  });
}

export function meetingRequests(projectId: number) {
  const refresh = () => refreshProject(projectId);
  return {
    add: (body: Api["NewMeetingRequest"]) =>
      unwrap(api.POST(MEETINGS, { ...inProject(projectId), body })).then(refresh),
    remove: (meeting_id: number) =>
      unwrap(api.DELETE(`${MEETINGS}/{meeting_id}`, inProject(projectId, { meeting_id }))).then(
        refresh,
      ),
  };
}
