import { useState } from "react";

import { Field } from "../components/Field";
import { FormDialog } from "../components/FormDialog";
import { Loaded } from "../components/Loaded";
import { NumberField } from "../rounds/NumberField";
import { PeoplePicker } from "../rounds/PeoplePicker";
import { useMembers } from "../rounds/requests";
import { meetingRequests } from "./requests";

function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function MeetingDialog({ projectId, onClose }: { projectId: number; onClose: () => void }) {
  const members = useMembers(projectId);
  const [held_on, setDay] = useState(today);
  const [minutes, setMinutes] = useState(60);
  const [note, setNote] = useState("");
  const [chosen, setChosen] = useState<number[]>();
  const people = chosen ?? members.data?.filter(({ role }) => role).map(({ id }) => id) ?? [];

  function log() {
    if (people.length === 0) throw new Error("Tick who was there.");
    return meetingRequests(projectId).add({ held_on, minutes, people, note });
  }

  return (
    <FormDialog title="Log a meeting" verb="Log it" action={log} onClose={onClose}>
      <div className="field-pair">
        <Field
          required
          type="date"
          label="Day"
          value={held_on}
          onChange={(event) => setDay(event.target.value)}
        />
        <NumberField label="Minutes" min={1} max={24 * 60} value={minutes} onChange={setMinutes} />
      </div>
      <Field
        label="Note (optional)"
        maxLength={500}
        value={note}
        onChange={(event) => setNote(event.target.value)}
      />
      <Loaded query={members}>
        {(all) => (
          <PeoplePicker legend="Who was there" people={all} chosen={people} onChange={setChosen} />
        )}
      </Loaded>
    </FormDialog>
  );
}
