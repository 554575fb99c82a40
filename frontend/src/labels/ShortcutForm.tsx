import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import type { Label } from "../api/types";
import { Field } from "../components/Field";
import { Form } from "../components/Form";
import { codePointsIn } from "../text/offsets";
import type { SchemaEdits } from "./edits";

/** A form of its own, so that a refused shortcut does not hold up the label's texts. */
export function ShortcutForm({ edits, label }: { edits: SchemaEdits; label: Label }) {
  const [typed, setTyped] = useState<string>();
  const save = useMutation({
    scope: { id: `label-${label.id}` },
    mutationFn: (shortcut: string) => edits.change(label.id, { shortcut }),
    onSuccess: (_, sent) => setTyped((current) => (current === sent ? undefined : current)),
  });

  function submit() {
    if (typed !== undefined && !(save.isPending && save.variables === typed)) save.mutate(typed);
  }

  const shortcut = typed ?? label.shortcut;
  return (
    <Form className="shortcut-form" onSubmit={submit}>
      <Field
        label="Shortcut"
        hint={advice(shortcut.trim())}
        problem={save.error?.message}
        maxLength={4}
        autoComplete="off"
        autoCapitalize="off"
        spellCheck={false}
        value={shortcut}
        onChange={(event) => setTyped(event.target.value)}
        onBlur={submit}
      />
      <span className="visually-hidden" role="status">
        {save.error?.message ?? (save.isSuccess && "The shortcut is saved.")}
      </span>
    </Form>
  );
}

function advice(shortcut: string): string {
  if (!/^\p{L}/u.test(shortcut)) {
    return "A capital letter acts at once, with Shift. Two to four letters or digits are typed into the search.";
  }
  if (codePointsIn(shortcut) > 1) return `Typing “${shortcut}” into the search puts this first.`;
  if (shortcut !== shortcut.toLowerCase()) return `Shift+${shortcut} chooses this at once.`;
  return `“${shortcut}” chooses this at once, so no search can start with it. A capital letter avoids that.`;
}
