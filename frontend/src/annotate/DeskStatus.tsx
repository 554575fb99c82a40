import { Badge } from "../components/Badge";
import { Button } from "../components/Button";
import { Notice } from "../components/Notice";
import { counted, formatCount } from "../text/numbers";
import type { DeskState } from "./desk";

interface DeskStatusProps {
  state: DeskState;
  document?: string;
  onDismiss: () => void;
}

/** Where the annotator is, and whether their work has reached the server. */
export function DeskStatus({ state, document, onDismiss }: DeskStatusProps) {
  const { stepsBack, finished, unsaved, trouble, notice } = state;
  const dismiss = (
    <Button compact onClick={onDismiss}>
      Dismiss
    </Button>
  );
  return (
    <>
      <div className="desk-status small muted">
        <bdi className="truncated">{document}</bdi>
        {stepsBack > 0 && <Badge tone="info">{`Your earlier answer, ${stepsBack} back`}</Badge>}
        {finished > 0 && <span>{formatCount(finished)} answered just now</span>}
        <span className="save-mark" data-state={unsaved ? (trouble ? "stuck" : "saving") : "saved"}>
          {unsaved ? (trouble ? "Not saved yet" : "Saving…") : "All saved"}
        </span>
      </div>
      {trouble && unsaved > 0 && (
        <Notice tone="warning">
          {trouble.message} This browser keeps {counted(unsaved, "answer")} and will send{" "}
          {unsaved === 1 ? "it" : "them"} as soon as it can.
        </Notice>
      )}
      {notice && (
        <Notice tone="warning" action={dismiss}>
          {notice}
        </Notice>
      )}
    </>
  );
}
