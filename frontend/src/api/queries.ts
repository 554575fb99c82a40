import { useQuery } from "@tanstack/react-query";

import { forgetOtherUser, projectKey, SESSION_KEY } from "./cache";
import { api, inProject, unwrap } from "./client";

export function useSession() {
  return useQuery({
    queryKey: SESSION_KEY,
    queryFn: async () => {
      const session = await unwrap(api.GET("/api/session"));
      forgetOtherUser(session);
      return session;
    },
  });
}

export function useProjects() {
  return useQuery({
    queryKey: ["projects"],
    queryFn: () => unwrap(api.GET("/api/projects")),
    staleTime: 0,
  });
}

export function useProject(projectId: number) {
  return useQuery({
    queryKey: projectKey(projectId, "details"),
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}", inProject(projectId))),
  });
}

export function useSchema(projectId: number) {
  return useQuery({
    queryKey: projectKey(projectId, "schema"),
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/schema", inProject(projectId))),
  });
}

export function useProgress(projectId: number, refetchInterval?: number) {
  return useQuery({
    queryKey: projectKey(projectId, "progress"),
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/progress", inProject(projectId))),
    refetchInterval,
  });
}
