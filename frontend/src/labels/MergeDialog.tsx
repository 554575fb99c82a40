import { useState } from "react";

import type { Label } from "../api/types";
import { Select } from "../components/Field";
import { FormDialog } from "../components/FormDialog";
import type { SchemaEdits } from "./edits";
import { childrenOf } from "./tree";

interface MergeDialogProps {
  edits: SchemaEdits;
  labels: Label[];
  label: Label;
  onMerged: (into: number) => void;
  onClose: () => void;
}

export function MergeDialog({ edits, labels, label, onMerged, onClose }: MergeDialogProps) {
  const [into, setInto] = useState("");
  const hasSteps = childrenOf(labels, label.id).length > 0;
  const targets = (hasSteps ? childrenOf(labels, null) : labels).filter(
    (other) => other !== label && !other.retired,
  );
  const target = targets.find(({ id }) => id === Number(into));
  const other = target ? `“${target.name}”` : "the other label";
  return (
    <FormDialog
      danger
      title={`Merge “${label.name}” into another label`}
      verb="Merge"
      action={async () => {
        await edits.merge(label.id, Number(into));
        onMerged(Number(into));
      }}
      onClose={onClose}
    >
      <Select
        label="Merge into"
        required
        value={into}
        onChange={(event) => setInto(event.target.value)}
      >
        <option value="">Choose a label…</option>
        {targets.map(({ id, path }) => (
          <option key={id} value={id}>
            {path}
          </option>
        ))}
      </Select>
      <ul className="bullets">
        <li>
          Every answer with “{label.name}” counts as {other} from now on. No answer is lost.
        </li>
        <li>Its definition, examples and edge cases are added to those of {other}.</li>
        {label.shortcut && <li>Its shortcut goes to {other}, unless that has one.</li>}
        {hasSteps && <li>Its steps go along, and steps of the same name are merged too.</li>}
        <li>“{label.name}” leaves the list. This cannot be undone.</li>
      </ul>
    </FormDialog>
  );
}
