import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import type { Layer, ProjectPageProps } from "../api/types";
import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { Dialog } from "../components/Dialog";
import { Empty } from "../components/Empty";
import { ErrorState } from "../components/ErrorState";
import { LABELS_PER_UNIT } from "../projects/choices";
import { hasRole } from "../projects/roles";
import { counted } from "../text/numbers";
import { AddLabelDialog } from "./AddLabelDialog";
import { schemaEdits } from "./edits";
import { LabelActions } from "./LabelActions";
import { LabelForm } from "./LabelForm";
import { LabelNotes } from "./LabelNotes";
import { LabelTree } from "./LabelTree";
import { OutlineForm } from "./OutlineForm";
import { childrenOf } from "./tree";
import { useDrafts } from "./useDrafts";

interface LayerCardProps extends ProjectPageProps {
  layer: Layer;
  firstAnswered: number | null;
}

export function LayerCard({ project, user, layer, firstAnswered }: LayerCardProps) {
  const leads = hasRole(project, "lead");
  const edits = schemaEdits(project.id, layer.id);
  const storageKey = `movestep.labels.${user.id}.${layer.id}`;
  const drafts = useDrafts(`${storageKey}.drafts`);
  const [selectedId, select] = useState<number>();
  const [dialog, setDialog] = useState<"outline" | "move">();
  const setMultiple = useMutation({
    mutationFn: (multiple: boolean) => edits.changeLayer({ multiple }),
  });

  const labels = leads ? layer.labels : layer.labels.filter((label) => !label.retired);
  const selected = labels.find((label) => label.id === selectedId) ?? labels[0];
  const close = () => setDialog(undefined);
  const outline = (
    <OutlineForm edits={edits} storageKey={`${storageKey}.outline`} onClose={selected && close} />
  );

  const actions = leads && (
    <>
      {layer.kind === "labels" && (
        <select
          className="input labels-per-unit"
          aria-label="Labels per unit"
          value={String(setMultiple.isPending ? setMultiple.variables : layer.multiple)}
          onChange={(event) => setMultiple.mutate(event.target.value === "true")}
        >
          {LABELS_PER_UNIT.map(({ value, label }) => (
            <option key={label} value={String(value)}>
              {label}
            </option>
          ))}
        </select>
      )}
      {selected && <Button onClick={() => setDialog("outline")}>Paste a list</Button>}
      <Button onClick={() => setDialog("move")}>Add move</Button>
    </>
  );
  return (
    <Card
      title={layer.kind === "spans" ? "Labels for spans" : "Labels for units"}
      intro={describe(layer)}
      actions={actions}
    >
      <ErrorState error={setMultiple.error} />
      {!selected &&
        (leads ? outline : <Empty title="No labels yet">The project’s lead defines them.</Empty>)}
      {selected && (
        <div className="label-editor">
          <LabelTree
            layer={layer}
            labels={labels}
            selected={selected}
            drafts={drafts}
            onSelect={select}
          />
          <div className="stack" key={selected.id}>
            {leads ? (
              <>
                <LabelActions
                  {...{ edits, labels, firstAnswered }}
                  label={selected}
                  onSelect={select}
                />
                <LabelForm edits={edits} label={selected} drafts={drafts} />
              </>
            ) : (
              <LabelNotes label={selected} />
            )}
          </div>
        </div>
      )}
      {dialog === "move" && (
        <AddLabelDialog
          title="Add a move"
          edits={edits}
          onAdded={({ id }) => select(id)}
          onClose={close}
        />
      )}
      {dialog === "outline" && (
        <Dialog wide title="Paste a list" onClose={close}>
          {outline}
        </Dialog>
      )}
    </Card>
  );
}

function describe({ kind, multiple, labels }: Layer): string | undefined {
  const active = labels.filter((label) => !label.retired);
  if (active.length === 0) return undefined;
  const moves = childrenOf(active, null).length;
  const size = `${counted(moves, "move")} and ${counted(active.length - moves, "step")}.`;
  if (kind === "spans")
    return `${counted(active.length, "label")}. They mark stretches of text inside a unit.`;
  return `${size} A unit may get ${multiple ? "several" : "one"}.`;
}
