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
import { LayerActions } from "./LayerActions";
import { OutlineForm } from "./OutlineForm";
import { ShortcutForm } from "./ShortcutForm";
import { childrenOf } from "./tree";
import { useDrafts } from "./useDrafts";

const SPANS = "These labels mark stretches of text inside a unit.";

interface LayerCardProps extends ProjectPageProps {
  layer: Layer;
  firstAnswered: number | null;
  removable: boolean;
}

export function LayerCard({ project, user, layer, firstAnswered, removable }: LayerCardProps) {
  const leads = hasRole(project, "lead");
  const scale = layer.kind === "scale";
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
      <LayerActions {...{ edits, layer, removable }} />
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
      {selected && !scale && <Button onClick={() => setDialog("outline")}>Paste a list</Button>}
      <Button onClick={() => setDialog("move")}>{scale ? "Add point" : "Add move"}</Button>
    </>
  );
  return (
    <Card title={layer.name} intro={describe(layer)} actions={actions}>
      <ErrorState error={setMultiple.error} />
      {!selected && !leads && <Empty title="No labels yet">The project’s lead defines them.</Empty>}
      {!selected && leads && (scale ? <Empty title="This scale has no points" /> : outline)}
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
                  {...{ edits, labels, scale, firstAnswered }}
                  projectId={project.id}
                  label={selected}
                  onSelect={select}
                />
                <ShortcutForm edits={edits} label={selected} />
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
          title={scale ? "Add a point at the high end" : "Add a move"}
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
  if (active.length === 0) {
    if (labels.length > 0) return "Annotators are not asked this, since all of it is retired.";
    return kind === "spans" ? SPANS : undefined;
  }
  if (kind === "scale") {
    return `A scale of ${counted(active.length, "point")}, from the lowest to the highest. A unit gets exactly one.`;
  }
  const moves = childrenOf(active, null).length;
  const size = `${counted(moves, "move")} and ${counted(active.length - moves, "step")}.`;
  if (kind === "spans") return `${size} ${SPANS}`;
  return `${size} A unit may get ${multiple ? "several" : "one"}.`;
}
