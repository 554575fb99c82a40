import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { refreshProject } from "../api/cache";
import { ApiError } from "../api/errors";
import type { Project } from "../api/types";
import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { ErrorState } from "../components/ErrorState";
import { Field, TextArea } from "../components/Field";
import { Form } from "../components/Form";
import { FormDialog } from "../components/FormDialog";
import { submitOnControlEnter } from "../components/submitOnControlEnter";
import { formatCount } from "../text/numbers";
import { codePointsIn } from "../text/offsets";
import { Changes } from "./Changes";
import { Preview } from "./Preview";
import { saveGuidelines, useGuidelines } from "./requests";
import type { Draft } from "./useDraft";

const MOST_CHARS = 100_000;

interface EditorProps {
  project: Project;
  draft: Draft;
  /** Null ends the editing. */
  onChange: (draft: Draft | null) => void;
}

export function Editor({ project, draft, onChange }: EditorProps) {
  const { id: projectId, guideline_version: newest } = project;
  const [discarding, setDiscarding] = useState(false);
  const base = useGuidelines(projectId, draft.base_version).data;
  const save = useMutation({
    mutationFn: () => saveGuidelines(projectId, draft),
    onSuccess: () => onChange(null),
    onError: () => refreshProject(projectId, "details"),
  });
  const overtaken = newest > draft.base_version;
  const conflict = save.error instanceof ApiError && save.error.status === 409;
  const size = codePointsIn(draft.text);
  const limit = `${formatCount(size)} of ${formatCount(MOST_CHARS)} characters.`;

  function catchUp() {
    onChange({ ...draft, base_version: newest });
    save.reset();
  }

  return (
    <>
      {overtaken && (
        <Card
          title="The guidelines have changed since you began"
          intro="Your draft is kept below. Saving it replaces the whole text, so first copy over the changes that should stay."
          actions={<Button onClick={catchUp}>I have taken these into account</Button>}
        >
          <Changes projectId={projectId} since={draft.base_version} version={newest} />
        </Card>
      )}
      <Form className="card stack" onSubmit={save.mutate}>
        <div className="guideline-editor">
          <TextArea
            label="Text, in Markdown"
            hint={`# Heading, **bold**, - list, > example, [link](https://…) and tables. No images or HTML. ${limit}`}
            problem={size > MOST_CHARS ? "This is too long to be saved." : undefined}
            autoFocus
            readOnly={save.isPending}
            value={draft.text}
            onChange={(event) => onChange({ ...draft, text: event.target.value })}
            onKeyDown={submitOnControlEnter}
          />
          <Preview projectId={projectId} text={draft.text} />
        </div>
        <ErrorState error={save.error} />
        <div className="inline-form">
          <Field
            label="What changed, and why (optional)"
            maxLength={500}
            readOnly={save.isPending}
            value={draft.note}
            onChange={(event) => onChange({ ...draft, note: event.target.value })}
          />
          <Button
            onClick={() => (draft.text === base?.text ? onChange(null) : setDiscarding(true))}
          >
            Cancel
          </Button>
          <Button type="submit" variant="primary" busy={save.isPending || (overtaken && conflict)}>
            Save as version {newest + 1}
          </Button>
        </div>
        <p className="muted small">
          Your draft is kept in this browser until you save or discard it. Annotators are told of
          each new version.
        </p>
      </Form>
      {discarding && (
        <FormDialog
          danger
          title="Discard your draft?"
          verb="Discard"
          action={() => {
            onChange(null);
            return Promise.resolve();
          }}
          onClose={() => setDiscarding(false)}
        >
          <p>What you have written since the last saved version is lost.</p>
        </FormDialog>
      )}
    </>
  );
}
