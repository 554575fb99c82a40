import { useState } from "react";

import type { Label } from "../api/types";
import { Select } from "../components/Field";
import { FormDialog } from "../components/FormDialog";
import type { SchemaEdits } from "./edits";
import { MoveOptions } from "./MoveOptions";
import { childrenOf } from "./tree";

interface PlaceDialogProps {
  edits: SchemaEdits;
  labels: Label[];
  label: Label;
  onPlaced: (id: number) => void;
  onClose: () => void;
}

export function PlaceDialog({ edits, labels, label, onPlaced, onClose }: PlaceDialogProps) {
  const others = labels.filter((other) => other !== label);
  const hasSteps = childrenOf(labels, label.id).length > 0;
  const moves = childrenOf(others, null).filter(
    (move) => !move.retired || move.id === label.parent,
  );
  const [place, setPlace] = useState({
    parent: label.parent,
    position: childrenOf(labels, label.parent).indexOf(label),
  });
  return (
    <FormDialog
      title={`Relocate “${label.name}”`}
      verb="Relocate"
      action={() => {
        onPlaced(label.id);
        return edits.change(label.id, place);
      }}
      onClose={onClose}
    >
      <Select
        label="Under"
        hint={hasSteps ? "A move that has steps cannot become a step." : "Its answers follow it."}
        disabled={hasSteps}
        value={place.parent ?? ""}
        onChange={(event) => {
          const parent = Number(event.target.value) || null;
          setPlace({ parent, position: childrenOf(others, parent).length });
        }}
      >
        <MoveOptions moves={moves} />
      </Select>
      <Select
        label="Place"
        value={place.position}
        onChange={(event) => setPlace({ ...place, position: Number(event.target.value) })}
      >
        <option value={0}>First</option>
        {childrenOf(others, place.parent).map((sibling, index) => (
          <option key={sibling.id} value={index + 1}>
            After {sibling.name}
          </option>
        ))}
      </Select>
    </FormDialog>
  );
}
