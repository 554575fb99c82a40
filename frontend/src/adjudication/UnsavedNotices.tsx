import { useEffect } from "react";

import { Button } from "../components/Button";
import { Notice } from "../components/Notice";
import type { Outbox, Unsaved } from "./outbox";

const RETRY_MS = 10_000;

export function SaveMark({ unsaved }: { unsaved: Unsaved[] }) {
  const state = unsaved.some(({ error }) => error) ? "stuck" : unsaved.length ? "saving" : "saved";
  return (
    <span className="save-mark" data-state={state}>
      {{ stuck: "Not saved", saving: "Saving…", saved: "Saved" }[state]}
    </span>
  );
}

interface UnsavedNoticesProps {
  outbox: Outbox;
  unsaved: Unsaved[];
  onOpen: (unit: number) => void;
}

/** Names each decision that the server lacks. Also retries, and warns against leaving. */
export function UnsavedNotices({ outbox, unsaved, onOpen }: UnsavedNoticesProps) {
  const waiting = unsaved.length > 0;
  useEffect(() => {
    if (!waiting) return;
    outbox.resume();
    const timer = setInterval(() => outbox.resume(), RETRY_MS);
    const warn = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => {
      clearInterval(timer);
      removeEventListener("beforeunload", warn);
    };
  }, [outbox, waiting]);

  return unsaved.map((entry) => {
    const { unit, excerpt, error } = entry;
    if (!error) return null;
    const overtaken = error.status === 409;
    const actions = (
      <div className="row">
        {!overtaken && (
          <Button compact onClick={() => outbox.send(entry)}>
            Try again
          </Button>
        )}
        <Button compact onClick={() => onOpen(unit)}>
          {overtaken ? "Compare" : "Open"}
        </Button>
        <Button compact variant="quiet" onClick={() => outbox.discard(unit)}>
          Discard mine
        </Button>
      </div>
    );
    return (
      <Notice key={unit} tone="error" title="A decision was not saved" action={actions}>
        <p className="truncated">
          <q dir="auto">{excerpt}</q>
        </p>
        <p>
          {error.message}{" "}
          {overtaken
            ? "Compare shows yours beside the unit as it is now, and saving there replaces theirs."
            : "It is kept in this browser."}
        </p>
      </Notice>
    );
  });
}
