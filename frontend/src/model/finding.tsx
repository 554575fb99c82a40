import { useMutation } from "@tanstack/react-query";

import { refreshProject, setProject } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import { useSchema } from "../api/queries";
import type { Project } from "../api/types";
import { Button } from "../components/Button";
import { ErrorState } from "../components/ErrorState";
import { Notice } from "../components/Notice";

/** Sets the label that batches look for, or with null goes back to the project's strategy. */
export function useFinding(projectId: number) {
  return useMutation({
    mutationFn: (label: number | null) =>
      unwrap(
        api.PATCH("/api/projects/{project_id}", {
          ...inProject(projectId),
          body: { find_label: label },
        }),
      ),
    onSuccess: (saved) => {
      setProject(saved);
      void refreshProject(projectId, "jobs");
    },
  });
}

export function FindingNotice({ project }: { project: Project }) {
  const find = useFinding(project.id);
  const labels = useSchema(project.id).data?.layers[0]?.labels;
  if (project.find_label === null) return null;
  const stop = project.role === "lead" && (
    <Button compact busy={find.isPending} onClick={() => find.mutate(null)}>
      Stop looking
    </Button>
  );
  return (
    <>
      <Notice action={stop}>
        The next batches are the units likeliest to be{" "}
        <strong>
          <bdi>{labels?.find(({ id }) => id === project.find_label)?.path ?? "one label"}</bdi>
        </strong>
        , in place of the usual strategy.
      </Notice>
      <ErrorState error={find.error} />
    </>
  );
}
