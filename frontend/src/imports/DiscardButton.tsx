import { useMutation } from "@tanstack/react-query";

import { refreshProject } from "../api/cache";
import { Button } from "../components/Button";
import { ErrorState } from "../components/ErrorState";
import { importRequests } from "./requests";

export function DiscardButton({ projectId, importId }: { projectId: number; importId: number }) {
  const discard = useMutation({
    mutationFn: importRequests(projectId, importId).discard,
    onSuccess: () => refreshProject(projectId, "imports"),
  });
  return (
    <>
      <ErrorState error={discard.error} />
      <Button busy={discard.isPending} onClick={() => discard.mutate()}>
        Discard
      </Button>
    </>
  );
}
