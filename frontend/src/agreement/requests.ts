import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { projectKey } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import { type Scope, scopeOf, searchOf, type View } from "./address";

export const PAGE_SIZE = 10;

const AGREEMENT = "/api/projects/{project_id}/agreement";

export type Which = "disagreed" | "given" | "all";

export interface UnitsQuery extends Scope {
  label?: number;
  other?: number;
  which?: Which;
  offset?: number;
}

function withQuery<Query>(projectId: number, query: Query) {
  return { params: { ...inProject(projectId).params, query } };
}

/** The figures are costly, and should not shift under someone who is copying them. */
function cached(projectId: number, part: string, query: object) {
  const queryKey = projectKey(projectId, "agreement", part, searchOf(query));
  return { queryKey, refetchOnWindowFocus: false };
}

/** Comes with what was asked, so that figures are never captioned with filters still loading. */
export function useAgreement(projectId: number, view: View) {
  const { coefficient = "cohen", bands = "krippendorff" } = view;
  const asked = scopeOf(view);
  const query = { ...asked, coefficient, bands };
  return useQuery({
    ...cached(projectId, "figures", query),
    queryFn: async () => {
      const agreement = await unwrap(api.GET(AGREEMENT, withQuery(projectId, query)));
      // Left open, the basis could change when a round or a pair narrows the units.
      const scope: Scope = { ...asked, layer: agreement.layer, basis: agreement.basis };
      return { agreement, scope, coefficient, bands };
    },
    placeholderData: keepPreviousData,
  });
}

export function useTrend(projectId: number, scope: Scope, label: number | undefined) {
  const query = { ...scope, round: undefined, label };
  return useQuery({
    ...cached(projectId, "trend", query),
    queryFn: () => unwrap(api.GET(`${AGREEMENT}/trend`, withQuery(projectId, query))),
  });
}

export function useMatrix(projectId: number, scope: Scope) {
  return useQuery({
    ...cached(projectId, "matrix", scope),
    queryFn: () => unwrap(api.GET(`${AGREEMENT}/matrix`, withQuery(projectId, scope))),
  });
}

/** Never fetched ahead: the server records a reviewer as having seen what it sends. */
export function useUnitsBehind(projectId: number, wanted: UnitsQuery) {
  const query = { ...wanted, limit: PAGE_SIZE };
  return useQuery({
    ...cached(projectId, "units", query),
    queryFn: () => unwrap(api.GET(`${AGREEMENT}/units`, withQuery(projectId, query))),
    placeholderData: keepPreviousData,
  });
}

export function useRounds(projectId: number) {
  return useQuery({
    queryKey: projectKey(projectId, "agreement", "rounds"),
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/rounds", inProject(projectId))),
  });
}
