import { useState } from "react";

import { api, unwrap } from "../api/client";
import type { Api, Project } from "../api/types";
import { Field } from "../components/Field";
import { FormDialog } from "../components/FormDialog";
import { Choice } from "../components/Options";
import { GOALS, LABELS_PER_UNIT } from "./choices";

interface NewProjectDialogProps {
  onCreated: (project: Project) => void;
  onClose: () => void;
}

export function NewProjectDialog({ onCreated, onClose }: NewProjectDialogProps) {
  const [name, setName] = useState("");
  const [multiple, setMultiple] = useState(false);
  const [goal, setGoal] = useState<Api["Goal"]>("train_model");
  const body = { name, multiple, goal };
  return (
    <FormDialog
      title="New project"
      verb="Create project"
      action={() => unwrap(api.POST("/api/projects", { body })).then(onCreated)}
      onClose={onClose}
    >
      <Field
        label="Name"
        required
        maxLength={200}
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <Choice legend="Labels" options={LABELS_PER_UNIT} value={multiple} onChange={setMultiple} />
      <Choice legend="Goal" options={GOALS} value={goal} onChange={setGoal} />
      <p className="muted small">
        A unit is what one answer is about, usually a sentence. You can change all of this later.
      </p>
    </FormDialog>
  );
}
