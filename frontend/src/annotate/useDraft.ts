import { useState } from "react";

import type { Assignment, OwnAnswer } from "./desk";

const drafts = new Map<string, unknown>();

/** State that is still there when the annotator comes back to a unit that they have not saved. */
export function useDraft<Value>(
  part: string,
  assignment: Assignment,
  earlier: OwnAnswer | undefined,
  initial: () => Value,
): [Value, (value: Value) => void] {
  const key = `${assignment.id}:${part}`;
  // Leaving an earlier answer without saving means keeping it as it was.
  const [value, setValue] = useState(() =>
    !earlier && drafts.has(key) ? (drafts.get(key) as Value) : initial(),
  );
  return [
    value,
    (next) => {
      if (!earlier) drafts.set(key, next);
      setValue(next);
    },
  ];
}
