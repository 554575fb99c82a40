import { useMutation } from "@tanstack/react-query";
import { useId, useState } from "react";

import type { Api, Label } from "../api/types";
import { Button } from "../components/Button";
import { ErrorState } from "../components/ErrorState";
import { FormDialog } from "../components/FormDialog";
import { Notice } from "../components/Notice";
import { SendBackButton } from "../discussion/SendBackButton";
import { counted } from "../text/numbers";
import { AddLabelDialog } from "./AddLabelDialog";
import type { SchemaEdits } from "./edits";
import { MergeDialog } from "./MergeDialog";
import { PlaceDialog } from "./PlaceDialog";
import { childrenOf } from "./tree";

type Question = "step" | "place" | "merge" | "retire" | "delete" | "cover";

interface LabelActionsProps {
  projectId: number;
  edits: SchemaEdits;
  labels: Label[];
  label: Label;
  scale: boolean;
  firstAnswered: number | null;
  onSelect: (id: number) => void;
}

export function LabelActions(props: LabelActionsProps) {
  const { projectId, edits, labels, label, scale, firstAnswered, onSelect } = props;
  const [question, setQuestion] = useState<Question>();
  const reasonId = useId();
  const change = useMutation({
    mutationFn: (body: Api["PatchedLabelChangeRequest"]) => {
      // The first label is shown without having been chosen, and is about to lose that place.
      onSelect(label.id);
      return edits.change(label.id, body);
    },
  });

  const move = labels.find(({ id }) => id === label.parent);
  const siblings = childrenOf(labels, label.parent);
  const position = siblings.indexOf(label);
  const steps = childrenOf(labels, label.id).length;
  const withSteps = steps > 0 ? ` and its ${counted(steps, "step")}` : "";
  const addedLate = firstAnswered !== null && label.since > firstAnswered;
  const deletable = firstAnswered === null || addedLate;
  const shared = { edits, onClose: () => setQuestion(undefined) };

  const ask = (about: Question, words: string) => (
    <Button compact onClick={() => setQuestion(about)}>
      {words}
    </Button>
  );
  const shift = (words: string, to: number) => (
    <Button
      compact
      busy={change.isPending || !siblings[to]}
      onClick={() => change.mutate({ position: to })}
    >
      {words}
    </Button>
  );
  return (
    <>
      <div>
        <p className="muted small">
          {move ? (
            <>
              Step of <bdi>{move.name}</bdi>
            </>
          ) : scale ? (
            "Point"
          ) : (
            "Move"
          )}
        </p>
        <h3 className="label-title">
          <bdi>{label.name}</bdi>
        </h3>
      </div>
      <div className="row" role="group" aria-label="Change this label">
        {!scale && !(move ?? label).retired && ask("step", "Add step")}
        {shift("Up", position - 1)}
        {shift("Down", position + 1)}
        {!scale && ask("place", "Relocate…")}
        {ask("merge", "Merge…")}
        {!label.retired && ask("retire", "Retire…")}
        {deletable ? (
          ask("delete", "Delete…")
        ) : (
          <Button compact disabled aria-describedby={reasonId}>
            Delete…
          </Button>
        )}
        {firstAnswered !== null && <SendBackButton projectId={projectId} label={label} />}
      </div>
      {!deletable && (
        <p id={reasonId} className="muted small">
          It cannot be deleted, since answers have been given with it on offer. Retire or merge it.
        </p>
      )}
      <ErrorState error={change.error} />
      {label.retired && (
        <Notice
          tone="neutral"
          action={
            <Button
              compact
              busy={change.isPending}
              onClick={() => change.mutate({ retired: false })}
            >
              Restore
            </Button>
          }
        >
          This label is retired. Annotators are not offered it, and its answers are kept.
        </Notice>
      )}
      {addedLate && !label.retired && (
        <Notice action={ask("cover", "Count them as no…")}>
          This label was added after coding began, so earlier answers say nothing about it.
        </Notice>
      )}

      {question === "step" && (
        <AddLabelDialog
          {...shared}
          title={`Add a step to “${(move ?? label).name}”`}
          parent={(move ?? label).id}
          onAdded={({ id }) => onSelect(id)}
        />
      )}
      {question === "place" && (
        <PlaceDialog {...shared} {...{ labels, label }} onPlaced={onSelect} />
      )}
      {question === "merge" && (
        <MergeDialog {...shared} {...{ labels, label }} onMerged={onSelect} />
      )}
      {question === "retire" && (
        <FormDialog
          title={`Retire “${label.name}”${withSteps}?`}
          verb="Retire"
          action={() => edits.change(label.id, { retired: true })}
          onClose={shared.onClose}
        >
          <p>Annotators are no longer offered it. Its answers are kept, and you can restore it.</p>
        </FormDialog>
      )}
      {question === "delete" && (
        <FormDialog
          danger
          title={`Delete “${label.name}”${withSteps}?`}
          verb="Delete"
          action={async () => {
            await edits.remove(label.id);
            const neighbour = siblings[position + 1] ?? siblings[position - 1] ?? move;
            if (neighbour) onSelect(neighbour.id);
          }}
          onClose={shared.onClose}
        >
          <p>
            Its definition, examples and edge cases are deleted too. This is possible only while no
            answer has been given since it was added.
          </p>
        </FormDialog>
      )}
      {question === "cover" && (
        <FormDialog
          title={`Count earlier answers as no for “${label.name}”?`}
          verb="Count them as no"
          action={() => edits.change(label.id, { covers_earlier_answers: true })}
          onClose={shared.onClose}
        >
          <p>
            Do this only if the label applies to none of the units that were answered before it was
            added. The model, agreement and exports will rely on that, and it cannot be undone.
          </p>
        </FormDialog>
      )}
    </>
  );
}
