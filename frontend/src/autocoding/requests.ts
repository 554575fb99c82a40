import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { projectKey, refreshProject } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Api } from "../api/types";
import { isUnderWay } from "../jobs/useJobs";

const ROOT = "/api/projects/{project_id}/auto-coding";
const JOB_POLL_MS = 500;
const CHECKS_POLL_MS = 4000;

export type Plan = Api["CodingPlan"];
export type Options = Pick<Plan, "target" | "together" | "ask_steps">;
/** The frozen model's number, and whatever differs from its last options. */
export type PlanQuery = Partial<Options> & { model: number; seconds?: number };

/** What a plan was made with, so that an action never does something else than is on screen. */
export function shownOptions(model: number, { target, together, ask_steps }: Plan) {
  return { model, target, together, ask_steps };
}

export function useAutoCoding(projectId: number) {
  return useQuery({
    queryKey: projectKey(projectId, "auto-coding"),
    queryFn: () => unwrap(api.GET(ROOT, inProject(projectId))),
    refetchInterval: ({ state: { data } }) => {
      if (data && isUnderWay(data.job)) return JOB_POLL_MS;
      return data?.applied?.audits.some(({ queued }) => queued) ? CHECKS_POLL_MS : false;
    },
  });
}

export function usePlan(projectId: number, query: PlanQuery) {
  const params = { ...inProject(projectId).params, query };
  return useQuery({
    queryKey: projectKey(projectId, "auto-coding", "plan", JSON.stringify(query)),
    queryFn: () => unwrap(api.GET(`${ROOT}/plan`, { params })),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.checks_queued ? CHECKS_POLL_MS : false),
  });
}

export function useCurves(projectId: number, model: number, label: number | undefined) {
  const params = { ...inProject(projectId).params, query: { label } };
  return useQuery({
    queryKey: projectKey(projectId, "auto-coding", "curve", model, label ?? "all"),
    queryFn: () => unwrap(api.GET(`${ROOT}/curve`, { params })),
    placeholderData: keepPreviousData,
  });
}

export function modelAddress(projectId: number): string {
  return `/api/projects/${projectId}/auto-coding/model`;
}

export function codingRequests(projectId: number) {
  const project = inProject(projectId);
  // Also after a refusal, which mostly means that the page was behind.
  const refresh = () => refreshProject(projectId);
  return {
    freeze: () => unwrap(api.POST(`${ROOT}/model`, project)).finally(refresh),
    askForChecks: (body: Api["NewChecksRequest"]) =>
      unwrap(api.POST(`${ROOT}/checks`, { ...project, body })).finally(refresh),
    cancelChecks: () => unwrap(api.DELETE(`${ROOT}/checks`, project)).finally(refresh),
    apply: (body: Api["ApplyRequest"]) =>
      unwrap(api.POST(ROOT, { ...project, body })).finally(refresh),
    undo: () => unwrap(api.DELETE(ROOT, project)).finally(refresh),
    codeNewUnits: () => unwrap(api.POST(`${ROOT}/new-units`, project)).finally(refresh),
    drawAudit: (body: Api["NewAuditRequest"]) =>
      unwrap(api.POST(`${ROOT}/audits`, { ...project, body })).finally(refresh),
  };
}
