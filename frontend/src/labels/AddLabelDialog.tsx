import { useState } from "react";

import type { Label } from "../api/types";
import { Field, TextArea } from "../components/Field";
import { FormDialog } from "../components/FormDialog";
import type { SchemaEdits } from "./edits";
import { childrenOf } from "./tree";

interface AddLabelDialogProps {
  edits: SchemaEdits;
  /** The move that gets a step. Without it, a move is added. */
  move?: Label;
  onAdded: (id: number) => void;
  onClose: () => void;
}

export function AddLabelDialog({ edits, move, onAdded, onClose }: AddLabelDialogProps) {
  const [name, setName] = useState("");
  const [definition, setDefinition] = useState("");

  async function add() {
    const parent = move?.id ?? null;
    const added = childrenOf(await edits.add({ name, definition, parent }), parent).at(-1);
    if (added) onAdded(added.id);
  }

  return (
    <FormDialog
      title={move ? `Add a step to “${move.name}”` : "Add a move"}
      verb="Add"
      action={add}
      onClose={onClose}
    >
      <Field
        label="Name"
        required
        maxLength={200}
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <TextArea
        label="Definition (optional)"
        value={definition}
        onChange={(event) => setDefinition(event.target.value)}
      />
    </FormDialog>
  );
}
