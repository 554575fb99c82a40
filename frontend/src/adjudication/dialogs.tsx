import { useState } from "react";

import { api, inProject, unwrap } from "../api/client";
import { labelEntries } from "../comparing/labelEntries";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { Field } from "../components/Field";
import { Form } from "../components/Form";
import { FormDialog } from "../components/FormDialog";
import { labelsOf } from "../corpus/labels";
import { SearchList } from "../corpus/SearchList";
import type { Deciding } from "./deciding";
import { markOf } from "./points";

const NOTE_CHARS = 2000;

export function AddLabelDialog(props: Omit<Deciding, "unit"> & { onClose: () => void }) {
  const { schema, decision, onChange, onClose } = props;
  function add(id: number) {
    const label = labelsOf(schema).get(id);
    if (label) onChange(decision.keep(markOf(label)), markOf(label));
    onClose();
  }
  return (
    <Dialog wide title="Add a label" onClose={onClose}>
      <SearchList
        name="Search all labels"
        entries={labelEntries(schema, ({ layer }) => layer.kind !== "spans")}
        chosen={Object.values(decision.answer).flatMap(({ labels = [] }) => labels)}
        onPick={add}
      />
      <div className="row end">
        <Button onClick={onClose}>Cancel</Button>
      </div>
    </Dialog>
  );
}

interface NoteProps {
  note: string;
  onClose: () => void;
}

export function NoteDialog(props: NoteProps & { onNote: (note: string) => void }) {
  return (
    <Dialog title="Note on this decision" onClose={props.onClose}>
      <Form onSubmit={props.onClose}>
        <Field
          label="Note"
          hint="Saved with the resolution."
          maxLength={NOTE_CHARS}
          autoComplete="off"
          value={props.note}
          onChange={(event) => props.onNote(event.target.value)}
        />
        <div className="row end">
          <Button type="submit" variant="primary">
            Done
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

interface EscalateProps extends NoteProps {
  projectId: number;
  unit: number;
  onEscalated: () => void;
}

export function EscalateDialog({ projectId, unit, onEscalated, onClose, ...start }: EscalateProps) {
  const [note, setNote] = useState(start.note);
  async function escalate() {
    const request = { ...inProject(projectId, { unit_id: unit }), body: { note } };
    await unwrap(api.POST("/api/projects/{project_id}/units/{unit_id}/escalate", request));
    onEscalated();
  }
  return (
    <FormDialog title="Escalate this unit" verb="Escalate" action={escalate} onClose={onClose}>
      <Field
        label="What makes it hard?"
        hint="Optional. The unit goes first in the queue of the leads and the other reviewers."
        maxLength={NOTE_CHARS}
        autoComplete="off"
        value={note}
        onChange={(event) => setNote(event.target.value)}
      />
    </FormDialog>
  );
}
