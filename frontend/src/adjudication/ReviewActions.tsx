import { useState } from "react";

import { keepFocus } from "../annotate/ChoiceRow";
import type { Command } from "../annotate/form";
import type { Layer } from "../api/types";
import { Button } from "../components/Button";
import { Kbd } from "../components/Kbd";
import { AnswerSummary } from "../corpus/AnswerSummary";
import { inUse } from "../labels/kinds";
import { type Deciding, useReviewKeys } from "./deciding";
import type { Decision } from "./decision";
import { AddLabelDialog, EscalateDialog, NoteDialog } from "./dialogs";
import { ReviewKeysDialog } from "./ReviewKeysDialog";
import type { Reviewing } from "./UnitReview";

interface ReviewActionsProps extends Deciding, Reviewing {
  note: string;
  /** Enter was pressed on a tie. */
  nudged: boolean;
  onNote: (note: string) => void;
  onEdit: () => void;
  onSubmit: () => void;
}

export function ReviewActions(props: ReviewActionsProps) {
  const { project, schema, unit, decision, note, onBack, onChange } = props;
  const [dialog, setDialog] = useState<"label" | "note" | "escalate" | "keys">();
  const onClose = () => setDialog(undefined);
  const pass = () => props.onPass(unit);
  const layers = inUse(schema.layers);
  const marks = layers.some(({ kind }) => kind === "spans");
  const labels = layers.some(({ kind }) => kind !== "spans");
  const commands: Command[] = [
    ...(labels ? [{ name: "Add a label", key: "/", run: () => setDialog("label") }] : []),
    { name: marks ? "Edit spans" : "Edit in full", key: "E", run: layers[0] && props.onEdit },
    { name: "Back", key: "<", run: onBack },
    { name: "Pass over", key: ">", run: pass },
    { name: "Note", key: "#", run: () => setDialog("note") },
    { name: "Escalate", key: "!", run: () => setDialog("escalate") },
    { name: "Keys", key: "?", run: () => setDialog("keys") },
  ];
  useReviewKeys({
    ...Object.fromEntries(commands.map(({ key, run }) => [key, run])),
    ArrowLeft: onBack,
    ArrowRight: pass,
  });

  return (
    <>
      <div className="review-actions">
        <Outlook {...props} />
        <div className="row" onMouseDown={keepFocus}>
          <Button variant="primary" onClick={props.onSubmit}>
            Save <Kbd>Enter</Kbd>
          </Button>
          {commands.map(({ name, key, run }) => (
            <Button key={key} compact variant="quiet" disabled={!run} onClick={run}>
              {name} <Kbd>{key}</Kbd>
            </Button>
          ))}
        </div>
      </div>
      {dialog === "label" && <AddLabelDialog {...{ schema, decision, onChange, onClose }} />}
      {dialog === "note" && <NoteDialog {...{ note, onClose }} onNote={props.onNote} />}
      {dialog === "escalate" && (
        <EscalateDialog
          {...{ note, onClose }}
          projectId={project.id}
          unit={unit.id}
          onEscalated={() => props.onEscalated(unit)}
        />
      )}
      {dialog === "keys" && <ReviewKeysDialog onClose={onClose} />}
    </>
  );
}

function whatIsMissing(decision: Decision, layer: Layer): string {
  const where = decision.layers.length > 1 ? ` in “${layer.name}”` : "";
  const scale = layer.kind === "scale";
  if (decision.isBlank(layer)) {
    const add = layer.kind === "spans" ? "E to mark spans" : "/ to add a label";
    return `Nobody gave an answer${where}: press ${add}${scale ? "" : ", or 0 for none"}.`;
  }
  const rest = scale ? " or take an answer" : ", take an answer, or press 0 for none of these";
  return `There is no majority${where}: choose by digit${rest}.`;
}

/** What Enter will save, or why it cannot yet. */
function Outlook({ schema, decision, note, nudged }: ReviewActionsProps) {
  const { undecided, answer } = decision;
  const [tied] = undecided;
  if (tied) {
    return (
      <p className={nudged ? "review-outlook nudge" : "review-outlook muted"} role="status">
        {nudged && "Not saved. "}
        {whatIsMissing(decision, tied)}
      </p>
    );
  }
  return (
    <p className="review-outlook" role="status">
      <span className="muted">Final labels:</span> <AnswerSummary {...{ schema, answer }} />
      {note && <bdi className="muted truncated">Note: {note}</bdi>}
    </p>
  );
}
