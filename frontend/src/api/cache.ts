import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";

import { ApiError } from "./errors";
import type { Api } from "./types";

export const SESSION_KEY = ["session"];

/** Everything of a project is cached under one prefix, so that it can be refreshed together. */
export function projectKey(projectId: number, ...parts: (string | number)[]) {
  return ["project", projectId, ...parts];
}

/** Brings up the sign-in form after a 401. Queries and mutations do this by themselves. */
export function noticeSignOut(error: unknown): void {
  if (error instanceof ApiError && error.status === 401) {
    void queryClient.invalidateQueries({ queryKey: SESSION_KEY });
  }
}

// The browser's "offline" means no internet, which says nothing about a server on this machine.
const networkMode = "always";

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeSignOut }),
  mutationCache: new MutationCache({ onError: noticeSignOut }),
  defaultOptions: {
    queries: {
      networkMode,
      staleTime: 1000,
      retry: (failures, error) => failures < 2 && error instanceof ApiError && error.isTemporary,
    },
    mutations: { networkMode },
  },
});

/** Forgets what the previous user loaded, so that the next one at this browser never sees it. */
export function forgetOtherUser(next: Api["Session"]): void {
  const previous = queryClient.getQueryData<Api["Session"]>(SESSION_KEY);
  if (previous && previous.user?.id !== next.user?.id) {
    queryClient.removeQueries({ predicate: (query) => query.queryKey[0] !== SESSION_KEY[0] });
  }
}

export function setSession(session: Api["Session"]): void {
  forgetOtherUser(session);
  queryClient.setQueryData(SESSION_KEY, session);
}

export function setProject(project: Api["Project"]): void {
  queryClient.setQueryData(projectKey(project.id, "details"), project);
}

/** Reloads the named part of a project, or all of it. */
export function refreshProject(projectId: number, ...parts: string[]): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: projectKey(projectId, ...parts) });
}
