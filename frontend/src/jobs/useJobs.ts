import { useQuery } from "@tanstack/react-query";

import { projectKey, queryClient, refreshProject } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Api, Job } from "../api/types";

const POLL_MS = 2000;
const WATCHERS = ["jobs", "imports"];

export function isUnderWay(job: Job | null): boolean {
  return job?.state === "waiting" || job?.state === "running";
}

/** A job that ends may have changed anything, so the heavier pages need no polling of their own. */
export function refreshIfJobEnded(projectId: number, before: Job[], after: Job[]): void {
  const known = new Set(before.filter((job) => job.state === "done").map((job) => job.id));
  if (after.some((job) => job.state === "done" && !known.has(job.id))) {
    void queryClient.invalidateQueries({
      queryKey: projectKey(projectId),
      // The queries that call this would otherwise keep restarting each other.
      predicate: ({ queryKey }) => !WATCHERS.some((part) => queryKey.includes(part)),
    });
  }
}

export function useJobs(projectId: number, { poll = true } = {}) {
  const queryKey = projectKey(projectId, "jobs");
  return useQuery({
    queryKey,
    queryFn: async () => {
      const now = await unwrap(api.GET("/api/projects/{project_id}/jobs", inProject(projectId)));
      const before = queryClient.getQueryData<Api["Jobs"]>(queryKey);
      if (before) refreshIfJobEnded(projectId, before.jobs, now.jobs);
      // With nothing to compare, a job may have ended since the project was loaded.
      else void refreshProject(projectId, "details");
      return now;
    },
    refetchInterval: poll && POLL_MS,
    refetchOnWindowFocus: poll,
    retry: false,
  });
}
