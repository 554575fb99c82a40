import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";

import type { Api, Project } from "../api/types";
import { Button } from "../components/Button";
import { Empty } from "../components/Empty";
import { ErrorState } from "../components/ErrorState";
import { Notice } from "../components/Notice";
import { formatMoment } from "../text/dates";
import { JobProgress } from "./JobProgress";
import { isUnderWay } from "./useJobs";

type State = Pick<Api["Findings"], "job" | "finished_at" | "outdated">;

const POLL_MS = 1000;

/** The `refetchInterval` of an analysis. */
export function whileUnderWay({ state }: { state: { data?: State } }) {
  return isUnderWay(state.data?.job ?? null) && POLL_MS;
}

interface AnalysisProps {
  project: Project;
  state: State;
  /** Starts the job and reloads `state`. */
  run: () => Promise<unknown>;
  verbs: [first: string, again: string];
  /** Why the reader may not run it. */
  barred?: string;
  empty: { title: string; text: string };
  children?: ReactNode;
}

/** How a stored analysis stands, and the button that runs it. `children` are beside the button. */
export function Analysis({ project, state, run, verbs, barred, empty, children }: AnalysisProps) {
  const { job, finished_at, outdated } = state;
  const start = useMutation({ mutationFn: run });
  const running = isUnderWay(job);
  const button = barred ? (
    <span className="muted small">{barred}</span>
  ) : (
    !project.archived && (
      <Button
        variant={outdated || !finished_at ? "primary" : "plain"}
        compact={Boolean(finished_at)}
        busy={running || start.isPending}
        onClick={() => start.mutate()}
      >
        {verbs[finished_at ? 1 : 0]}
      </Button>
    )
  );
  const progress = (
    <>
      <ErrorState error={start.error} />
      {job && <JobProgress job={job} />}
    </>
  );
  if (!finished_at) {
    return (
      <div className="card stack">
        <Empty title={empty.title} action={button}>
          {empty.text}
        </Empty>
        {progress}
      </div>
    );
  }
  return (
    <>
      <div className="row spread">
        <div className="row">
          {button}
          <span className="muted small">Computed {formatMoment(finished_at)}</span>
        </div>
        {children}
      </div>
      {progress}
      {outdated && !running && (
        <Notice title="These figures are out of date">
          Answers, labels or units have changed since they were computed.
        </Notice>
      )}
    </>
  );
}
