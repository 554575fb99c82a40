import { useMutation } from "@tanstack/react-query";
import type { KeyboardEvent } from "react";

import { Button } from "../components/Button";
import { ErrorState } from "../components/ErrorState";
import { TextArea } from "../components/Field";
import { Form } from "../components/Form";
import { Kbd } from "../components/Kbd";
import { submitOnControlEnter } from "../components/submitOnControlEnter";
import { useStoredState } from "../components/useStoredState";
import type { SchemaEdits } from "./edits";
import { shiftLines } from "./indentation";
import { OutlinePreview } from "./OutlinePreview";

const EXAMPLE = `Employer: Says who is hiring
    History
    Values: What it stands for
Requirements
    Education
    Experience
How to apply`;

interface OutlineFormProps {
  edits: SchemaEdits;
  storageKey: string;
  onClose?: () => void;
}

export function OutlineForm({ edits, storageKey, onClose }: OutlineFormProps) {
  const [text, updateText] = useStoredState(storageKey, "");
  const setText = (next: string) => updateText(() => next);
  const add = useMutation({
    mutationFn: () => edits.addOutline(text),
    onSuccess: () => {
      setText("");
      onClose?.();
    },
  });

  function handleKey(event: KeyboardEvent<HTMLTextAreaElement>) {
    const area = event.currentTarget;
    submitOnControlEnter(event);
    if (event.key === "Tab" && shiftLines(area, event.shiftKey ? "out" : "in")) {
      event.preventDefault();
      setText(area.value);
    }
  }

  return (
    <Form className="outline" onSubmit={add.mutate}>
      <div className="stack">
        <TextArea
          label="Paste or type your labels"
          hint={
            <>
              <Kbd>Tab</Kbd> makes a line a step, <Kbd>Shift</Kbd> <Kbd>Tab</Kbd> a move.{" "}
              <Kbd>Ctrl</Kbd> <Kbd>Enter</Kbd> adds the labels.
            </>
          }
          required
          rows={12}
          spellCheck={false}
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={handleKey}
        />
        <ErrorState error={add.error} />
        <div className="row">
          <Button type="submit" variant="primary" busy={add.isPending}>
            Add labels
          </Button>
          {onClose && <Button onClick={onClose}>Cancel</Button>}
        </div>
      </div>
      {text.trim() ? <OutlinePreview edits={edits} text={text} /> : <Example />}
    </Form>
  );
}

function Example() {
  return (
    <div className="stack tight small">
      <strong>For example</strong>
      <pre>{EXAMPLE}</pre>
      <ul className="bullets muted">
        <li>One label on each line.</li>
        <li>Indent steps under their move. A flat list is fine too.</li>
        <li>A definition may follow a colon or a dash.</li>
        <li>
          Or paste a numbered list from Word, or rows of move, step and definition from Excel.
        </li>
        <li>Labels that you have already stay as they are.</li>
      </ul>
    </div>
  );
}
