import { type KeyboardEvent, useState } from "react";

import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { Field, TextArea } from "../components/Field";
import { Form } from "../components/Form";
import { Kbd } from "../components/Kbd";
import { isComposing } from "./useKeys";

const REASONS = [
  "Not enough context",
  "Wrong boundaries",
  "Not readable text",
  "Outside my knowledge",
];

export function SkipDialog(props: { onSkip: (reason: string) => void; onClose: () => void }) {
  const [reason, setReason] = useState("");
  function skip(text: string) {
    props.onClose();
    props.onSkip(text.trim());
  }
  function pickByDigit(event: KeyboardEvent) {
    const preset = REASONS[Number(event.key) - 1];
    if (reason || !preset || isComposing(event.nativeEvent)) return;
    event.preventDefault();
    skip(preset);
  }
  return (
    <Dialog title="Skip this unit" onClose={props.onClose}>
      <Form onSubmit={() => skip(reason)}>
        <Field
          label="Reason"
          hint="Optional. The unit goes to a colleague, and reviewers see the reason."
          maxLength={500}
          autoComplete="off"
          value={reason}
          onChange={(event) => setReason(event.target.value)}
          onKeyDown={pickByDigit}
        />
        <div className="row">
          {REASONS.map((preset, place) => (
            <Button key={preset} compact onClick={() => skip(preset)}>
              <Kbd>{String(place + 1)}</Kbd> {preset}
            </Button>
          ))}
        </div>
        <Buttons verb="Skip" onClose={props.onClose} />
      </Form>
    </Dialog>
  );
}

interface CommentDialogProps {
  comment: string;
  onChange: (comment: string) => void;
  onClose: () => void;
}

export function CommentDialog({ comment, onChange, onClose }: CommentDialogProps) {
  const [text, setText] = useState(comment);
  function keep() {
    if (text.trim() !== comment) onChange(text.trim());
    onClose();
  }
  function keepOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event.nativeEvent)) return;
    event.preventDefault();
    keep();
  }
  // Escape keeps the text too: a comment that took a minute to write is not lost to one key.
  return (
    <Dialog title="Comment on this unit" onClose={keep}>
      <Form onSubmit={keep}>
        <TextArea
          label="Comment"
          hint="Saved with your answer, for reviewers to read. Shift Enter starts a new line."
          maxLength={2000}
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={keepOnEnter}
        />
        <Buttons verb="Done" onClose={onClose} />
      </Form>
    </Dialog>
  );
}

function Buttons({ verb, onClose }: { verb: string; onClose: () => void }) {
  return (
    <div className="row end">
      <Button onClick={onClose}>Cancel</Button>
      <Button type="submit" variant="primary">
        {verb} <Kbd>Enter</Kbd>
      </Button>
    </div>
  );
}
