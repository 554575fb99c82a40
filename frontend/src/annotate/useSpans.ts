import { useState } from "react";

import type { Label } from "../api/types";
import type { Choices } from "./choices";
import type { Assignment, OwnAnswer } from "./desk";
import { sameSpan, type Span, type Stretch } from "./spans";
import { useDraft } from "./useDraft";

export interface SpanRow extends Span {
  kept: boolean;
  /** The model's confidence, where it found the span. */
  score?: number;
}

/** The spans of one unit: those suggested, kept or not, and those that the annotator marks. */
export function useSpans(
  choices: Choices | undefined,
  assignment: Assignment,
  earlier?: OwnAnswer,
) {
  const layer = choices?.layer.id ?? 0;
  const { spans: saved } = earlier?.answer[layer] ?? {};
  const [selection, select] = useState<Stretch | null>(null);
  const [past, setPast] = useState<SpanRow[][]>([]);
  const [all, store] = useDraft<SpanRow[]>("spans", assignment, earlier, () => {
    const suggestion = assignment.suggestion?.[layer];
    const ticked = (earlier ? saved : suggestion?.spans) ?? [];
    const found = suggestion?.candidates ?? [];
    const others = ticked.filter((span) => !found.some((each) => sameSpan(each, span)));
    return [...found, ...others].map((row) => ({
      ...row,
      kept: ticked.some((span) => sameSpan(span, row)),
    }));
  });
  const rows = all
    .filter(({ label }) => choices?.byId.has(label))
    .sort((a, b) => a.start - b.start || b.end - a.end);
  const kept = rows
    .filter((row) => row.kept)
    .map(({ start, end, label }) => ({ start, end, label }));

  function setAll(next: SpanRow[]) {
    setPast([...past, all]);
    store(next);
  }

  function set(span: Span, isKept: boolean) {
    const old = all.find((row) => sameSpan(row, span));
    setAll([...all.filter((row) => row !== old), { ...old, ...span, kept: isKept }]);
  }

  return {
    rows,
    kept,
    selection,
    select,
    unchanged:
      saved?.length === kept.length &&
      kept.every((span) => saved.some((old) => sameSpan(old, span))),
    /** Takes back the last change to this unit's spans, if there was one. */
    undo: past.length
      ? () => {
          store(past.at(-1) ?? all);
          setPast(past.slice(0, -1));
        }
      : undefined,
    keepAll: (isKept: boolean) => setAll(all.map((row) => ({ ...row, kept: isKept }))),
    toggle: (row: SpanRow) => set(row, !row.kept),
    mark: (label: Label) => {
      if (selection) set({ ...selection, label: label.id }, true);
      select(null);
    },
  };
}

export type Spans = ReturnType<typeof useSpans>;
