import type { Label, Layer, Project } from "../api/types";
import { AddLabelDialog } from "./AddLabelDialog";
import { schemaEdits } from "./edits";
import { childrenOf } from "./tree";

interface QuickLabelDialogProps {
  project: Project;
  layer: Layer;
  name: string;
  onAdded: (label: Label) => void;
  onClose: () => void;
}

/** For adding a label without leaving the unit. `onClose` follows `onAdded`. */
export function QuickLabelDialog({ project, layer, ...rest }: QuickLabelDialogProps) {
  const scale = layer.kind === "scale";
  return (
    <AddLabelDialog
      title={`Add a ${scale ? "point" : "label"} to “${layer.name}”`}
      edits={schemaEdits(project.id, layer.id)}
      moves={scale ? [] : childrenOf(layer.labels, null).filter((move) => !move.retired)}
      {...rest}
    />
  );
}
