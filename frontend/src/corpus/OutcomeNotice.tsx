import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef } from "react";

import type { Project } from "../api/types";
import { Button } from "../components/Button";
import { ErrorState } from "../components/ErrorState";
import { Notice } from "../components/Notice";
import { corpusRequests, useBulkEdits } from "./requests";

export interface Outcome {
  words: string;
  changed: boolean;
  /** The bulk edit that Undo takes back. */
  edit?: number | null;
}

interface OutcomeNoticeProps {
  project: Project;
  outcome: Outcome;
  onDismiss: () => void;
}

export function OutcomeNotice({ project, outcome, onDismiss }: OutcomeNoticeProps) {
  const { words, changed, edit } = outcome;
  const element = useRef<HTMLDivElement>(null);
  const undo = useMutation({ mutationFn: corpusRequests(project.id).undo });
  // It may also have been undone in the list of bulk edits.
  const undone =
    useBulkEdits(project).data?.some(({ id, undone_at }) => id === edit && undone_at) ?? false;
  // The button that led here has gone.
  useEffect(() => element.current?.focus({ preventScroll: true }), [outcome, undone]);

  const actions = (
    <div className="row">
      {edit && !undone && (
        <Button compact busy={undo.isPending} onClick={() => undo.mutate(edit)}>
          Undo
        </Button>
      )}
      <Button compact variant="quiet" onClick={onDismiss}>
        Dismiss
      </Button>
    </div>
  );
  return (
    <div ref={element} className="stack tight" tabIndex={-1}>
      <Notice tone={changed ? "success" : "warning"} action={actions}>
        {undone ? "The bulk edit is undone." : words}
      </Notice>
      <ErrorState error={undo.error} />
    </div>
  );
}
