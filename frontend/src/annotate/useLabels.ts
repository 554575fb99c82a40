import type { Label } from "../api/types";
import type { Choices } from "./choices";
import type { Assignment, OwnAnswer } from "./desk";
import { useDraft } from "./useDraft";

/** The labels that are ticked for one unit: at first its suggestion, or its earlier answer. */
export function useLabels(
  choices: Choices | undefined,
  assignment: Assignment,
  earlier?: OwnAnswer,
) {
  const layer = choices?.layer.id ?? 0;
  const { labels: saved } = earlier?.answer[layer] ?? {};
  const { labels: proposed } = assignment.suggestion?.[layer] ?? {};
  // Null is "not decided yet", and an empty list is "no label applies".
  const [ticked, setTicked] = useDraft("labels", assignment, earlier, () =>
    earlier ? (saved ?? null) : proposed?.length ? proposed : null,
  );

  // The schema may have changed while the unit was on screen.
  const chosen =
    choices?.known(ticked ?? []).filter(({ id, retired }) => !retired || saved?.includes(id)) ?? [];
  const ids = chosen.map(({ id }) => id);
  const none = ticked?.length === 0;
  return {
    chosen,
    ids,
    none,
    decided: none || ids.length > 0,
    unchanged: saved?.length === ids.length && saved.every((id) => ids.includes(id)),
    toggleNone: () => setTicked(none ? null : []),
    toggle: (label: Label) => {
      const next = choices?.toggled(ids, label) ?? [];
      setTicked(next.length ? next : null);
    },
  };
}
