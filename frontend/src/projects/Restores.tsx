import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";

import { queryClient } from "../api/cache";
import { api, unwrap } from "../api/client";
import type { Api, Project } from "../api/types";
import { Button, buttonClass } from "../components/Button";
import { Card } from "../components/Card";
import { ErrorState } from "../components/ErrorState";
import { Notice } from "../components/Notice";
import { JobProgress } from "../jobs/JobProgress";
import { isUnderWay } from "../jobs/useJobs";
import { projectPath } from "./addresses";
import { RestoreDialog } from "./RestoreDialog";

const POLL_MS = 1000;
const KEY = ["restores"];

interface RestoresProps {
  projects: Project[];
  asking: boolean;
  onClose: () => void;
}

/** A restore that has succeeded leaves the server's list, and its id turns up among the projects. */
export function Restores({ projects, asking, onClose }: RestoresProps) {
  const [ended, setEnded] = useState<number[]>([]);
  const restores = useQuery({
    queryKey: KEY,
    queryFn: async () => {
      const now = await unwrap(api.GET("/api/restores"));
      const gone = known().filter(({ id }) => !now.some((restore) => restore.id === id));
      if (gone.length > 0) {
        setEnded((ids) => [...ids, ...gone.map(({ id }) => id)]);
        await queryClient.invalidateQueries({ queryKey: ["projects"] });
      }
      return now;
    },
    refetchInterval: ({ state }) =>
      Boolean(state.data?.some(({ job }) => isUnderWay(job))) && POLL_MS,
  });
  return (
    <>
      <ErrorState error={restores.error} onRetry={restores.refetch} />
      {restores.data?.map((restore) => (
        <Unfinished key={restore.id} restore={restore} />
      ))}
      {projects
        .filter(({ id }) => ended.includes(id))
        .map((project) => (
          <Restored key={project.id} project={project} />
        ))}
      {asking && <RestoreDialog onStarted={watch} onClose={onClose} />}
    </>
  );
}

function known(): Api["Restore"][] {
  return queryClient.getQueryData<Api["Restore"][]>(KEY) ?? [];
}

/** Listed at once, since a small one may be over before the server is asked again. */
function watch(restore: Api["Restore"]): void {
  queryClient.setQueryData(KEY, [...known().filter(({ id }) => id !== restore.id), restore]);
  void queryClient.invalidateQueries({ queryKey: KEY });
}

function Unfinished({ restore: { id, name, job } }: { restore: Api["Restore"] }) {
  const params = { path: { restore_id: id } };
  const discard = useMutation({
    mutationFn: () => unwrap(api.DELETE("/api/restores/{restore_id}", { params })),
    onSettled: () => queryClient.invalidateQueries({ queryKey: KEY }),
  });
  const failed = job?.state === "failed";
  return (
    <Card
      title={failed ? `${name} could not be restored` : `Restoring ${name}`}
      actions={
        job?.state !== "running" && (
          <Button compact busy={discard.isPending} onClick={() => discard.mutate()}>
            {failed ? "Discard" : "Cancel"}
          </Button>
        )
      }
    >
      {job && <JobProgress job={job} />}
      <ErrorState error={discard.error} />
    </Card>
  );
}

function Restored({ project }: { project: Project }) {
  return (
    <Notice
      tone="success"
      title={`“${project.name}” is restored`}
      action={
        <Link className={buttonClass()} href={projectPath(project.id, "members")}>
          Open Members
        </Link>
      }
    >
      An archive has no logins. On the Members page, invite people again and link each to their old
      name before they code, so that their answers are theirs again.
    </Notice>
  );
}
