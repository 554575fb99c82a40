import { ErrorState } from "../components/ErrorState";
import { Notice } from "../components/Notice";
import { listed } from "../text/lists";
import { useJobs } from "./useJobs";

const STALLED = { files: "imports", models: "retraining" };

/** Keeps watch on the project's jobs for as long as it is on the page. */
export function WorkerWarning({ projectId }: { projectId: number }) {
  const { data, error } = useJobs(projectId);
  if (error) return <ErrorState error={error} />;
  if (!data?.missing_workers.length) return null;
  return (
    <Notice tone="warning" title="No worker is running">
      <p>
        Until one is, {listed(data.missing_workers.map((lane) => STALLED[lane]))} will wait.
        Annotating goes on, and nothing is lost.
      </p>
      <p>
        <code>movestep serve</code> runs its own workers: look at its terminal, or start it again.
        On a server, run <code>movestep worker</code>.
      </p>
    </Notice>
  );
}
