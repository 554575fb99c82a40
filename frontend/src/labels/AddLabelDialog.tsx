import { useState } from "react";

import type { Label } from "../api/types";
import { Field, Select, TextArea } from "../components/Field";
import { FormDialog } from "../components/FormDialog";
import { Kbd } from "../components/Kbd";
import { submitOnControlEnter } from "../components/submitOnControlEnter";
import type { SchemaEdits } from "./edits";
import { MoveOptions } from "./MoveOptions";

interface AddLabelDialogProps {
  title: string;
  edits: SchemaEdits;
  name?: string;
  /** The id of the move that gets a step. */
  parent?: number;
  /** Those to choose a parent from. */
  moves?: Label[];
  onAdded: (label: Label) => void;
  onClose: () => void;
}

export function AddLabelDialog(props: AddLabelDialogProps) {
  const { title, edits, moves = [], onAdded, onClose } = props;
  const [name, setName] = useState(props.name ?? "");
  const [parent, setParent] = useState(props.parent ?? null);
  const [definition, setDefinition] = useState("");

  async function add() {
    const added = await edits.add({ name, definition, parent });
    if (added) onAdded(added);
  }

  return (
    <FormDialog title={title} verb="Add" action={add} onClose={onClose}>
      <Field
        label="Name"
        required
        maxLength={200}
        value={name}
        onChange={(event) => setName(event.target.value)}
        onKeyDown={submitOnControlEnter}
      />
      {moves.length > 0 && (
        <Select
          label="Step of (optional)"
          value={parent ?? ""}
          onChange={(event) => setParent(Number(event.target.value) || null)}
          onKeyDown={submitOnControlEnter}
        >
          <MoveOptions moves={moves} />
        </Select>
      )}
      <TextArea
        label="Definition (optional)"
        hint={
          <>
            <Kbd>Ctrl</Kbd> <Kbd>Enter</Kbd> adds the label.
          </>
        }
        maxLength={20_000}
        value={definition}
        onChange={(event) => setDefinition(event.target.value)}
        onKeyDown={submitOnControlEnter}
      />
    </FormDialog>
  );
}
