import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef } from "react";

import { Button } from "../components/Button";
import { ErrorState } from "../components/ErrorState";
import { Notice } from "../components/Notice";
import { corpusRequests } from "./requests";

export interface Outcome {
  words: string;
  changed: boolean;
  /** The bulk edit that Undo takes back. */
  edit?: number | null;
}

interface OutcomeNoticeProps {
  projectId: number;
  outcome: Outcome;
  onChange: (outcome: Outcome | undefined) => void;
}

export function OutcomeNotice({ projectId, outcome, onChange }: OutcomeNoticeProps) {
  const { words, changed, edit } = outcome;
  const element = useRef<HTMLDivElement>(null);
  const undo = useMutation({
    mutationFn: corpusRequests(projectId).undo,
    onSuccess: () => onChange({ words: "The bulk edit is undone.", changed: true }),
  });
  // The button that led here has gone with the selection.
  useEffect(() => element.current?.focus({ preventScroll: true }), [outcome]);

  const actions = (
    <div className="row">
      {edit && (
        <Button compact busy={undo.isPending} onClick={() => undo.mutate(edit)}>
          Undo
        </Button>
      )}
      <Button compact variant="quiet" onClick={() => onChange(undefined)}>
        Dismiss
      </Button>
    </div>
  );
  return (
    <div ref={element} className="stack tight" tabIndex={-1}>
      <Notice tone={changed ? "success" : "warning"} action={actions}>
        {words}
      </Notice>
      <ErrorState error={undo.error} />
    </div>
  );
}
