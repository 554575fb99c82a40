import { useMutation } from "@tanstack/react-query";

import { ApiError } from "../api/errors";
import type { Label } from "../api/types";
import { Button } from "../components/Button";
import { ErrorState } from "../components/ErrorState";
import { Field, TextArea } from "../components/Field";
import { Form } from "../components/Form";
import type { SchemaEdits } from "./edits";
import { NOTES } from "./notes";
import type { Draft, Drafts } from "./useDrafts";

interface LabelFormProps {
  edits: SchemaEdits;
  label: Label;
  drafts: Drafts;
}

/** Saves when a field is left. Only changed fields are sent, so a co-lead's edits to others stay. */
export function LabelForm({ edits, label, drafts }: LabelFormProps) {
  const draft = drafts.of(label.id);
  const texts = { ...label, ...draft };
  const save = useMutation({
    scope: { id: `label-${label.id}` },
    mutationFn: (typed: Draft) => edits.change(label.id, typed),
    onSuccess: (_, typed) => drafts.forget(label.id, typed),
  });

  function submit() {
    if (draft && !(save.isPending && save.variables === draft)) save.mutate(draft);
  }

  function status(): string {
    if (save.isPending) return "Saving…";
    if (draft) return "Not saved yet.";
    return save.isSuccess ? "Saved." : "Changes are saved when you leave a field.";
  }

  // The server refuses a name that is blank, too long or taken. Other fields cannot be wrong.
  const refused = save.error instanceof ApiError && [400, 409].includes(save.error.status);
  const aboutName = refused && draft?.name !== undefined;
  return (
    <Form onSubmit={submit}>
      <Field
        label="Name"
        required
        maxLength={200}
        aria-invalid={aboutName}
        value={texts.name}
        onChange={(event) => drafts.type(label.id, { name: event.target.value })}
        onBlur={submit}
      />
      {aboutName && <ErrorState error={save.error} />}
      {NOTES.map(({ field, title, placeholder }) => (
        <TextArea
          key={field}
          label={title}
          placeholder={placeholder}
          maxLength={20_000}
          value={texts[field]}
          onChange={(event) => drafts.type(label.id, { [field]: event.target.value })}
          onBlur={submit}
        />
      ))}
      {draft && !aboutName && <ErrorState error={save.error} />}
      <div className="row">
        <Button compact type="submit" busy={!draft}>
          Save
        </Button>
        {draft && save.isError && (
          <Button
            compact
            // Taking the focus would save again, and hide this button before it is clicked.
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => drafts.forget(label.id, draft)}
          >
            Discard my changes
          </Button>
        )}
        <span className="muted small" role="status">
          {status()}
        </span>
      </div>
    </Form>
  );
}
