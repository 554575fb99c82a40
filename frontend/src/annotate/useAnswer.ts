import { useMemo } from "react";

import type { Choices } from "./choices";
import { kindOf } from "./kinds";
import type { Draft, Drafts } from "./saving/drafts";
import { type Answer, type Reply, type Revision, type Task, taskKey } from "./task";
import { useStateFor } from "./useStateFor";
import { useStopwatch } from "./useStopwatch";

/** The answer to one unit while it is being made: at first its suggestion, or the earlier answer. */
export function useAnswer(
  layers: readonly Choices[],
  task: Task,
  earlier: Revision | undefined,
  drafts: Drafts,
) {
  const key = `${taskKey(task)}:${earlier?.revision ?? 0}`;
  const seconds = useStopwatch(key, task.text.length);
  const { flagged = false, comment = "", answer: saved = {} } = earlier ?? task.second_look ?? {};
  const [{ draft, past }, setState] = useStateFor(key, () => ({
    draft: drafts.get(key) ?? {
      answer: { ...suggested(layers, task), ...saved },
      flagged,
      comment,
    },
    past: [] as Draft[],
  }));
  // The schema may have changed while the unit was on screen.
  const answer = useMemo(
    () => tidied(layers, draft.answer, (earlier ?? task.second_look)?.answer),
    [layers, draft.answer, earlier, task.second_look],
  );

  function show(next: Draft, before: Draft[]) {
    drafts.set(key, next);
    setState({ draft: next, past: before });
  }

  const previous = past.at(-1);
  return {
    ...draft,
    key,
    answer,
    change: (changes: Partial<Draft>) => show({ ...draft, ...changes }, [...past, draft]),
    /** Takes back the last change to this unit, if there was one. */
    undo: previous && (() => show(previous, past.slice(0, -1))),
    discard: () => drafts.remove(key),
    /** Ends the work on this unit. Undefined where it would only repeat the earlier answer. */
    finish(changes: Partial<Reply>): Reply | undefined {
      const reply = { ...draft, skipped: false, skip_reason: "", ...changes, seconds: seconds() };
      drafts.remove(key);
      const said = (each: Partial<Revision>) =>
        JSON.stringify([each.answer, each.skipped, each.flagged, each.comment]);
      const before = { ...earlier, answer: task.question ? saved : tidied(layers, saved, saved) };
      return earlier && said(before) === said(reply) ? undefined : reply;
    },
  };
}

export type Answering = ReturnType<typeof useAnswer>;

function suggested(layers: readonly Choices[], { suggestion }: Task): Answer {
  return byLayer(layers, (choices) => kindOf(choices).start(suggestion?.[choices.layer.id]));
}

/** A retired label, or a whole layer of them, stays in an answer that had it already. */
function tidied(layers: readonly Choices[], answer: Answer, saved: Answer = {}): Answer {
  const retired = Object.entries(saved).filter(
    ([id]) => !layers.some(({ layer }) => `${layer.id}` === id),
  );
  const asked = byLayer(layers, (choices) => {
    const { labels = [], spans = [] } = saved[choices.layer.id] ?? {};
    const had = new Set([...labels, ...spans.map(({ label }) => label)]);
    const allowed = (id: number) =>
      choices.byId.get(id)?.retired === false || (had.has(id) && choices.byId.has(id));
    const value = answer[choices.layer.id] ?? kindOf(choices).start(undefined);
    return value && kindOf(choices).tidy(value, allowed);
  });
  return { ...Object.fromEntries(retired), ...asked };
}

function byLayer(
  layers: readonly Choices[],
  valueOf: (choices: Choices) => Answer[string] | undefined,
): Answer {
  const answer: Answer = {};
  for (const choices of layers) {
    const value = valueOf(choices);
    if (value) answer[choices.layer.id] = value;
  }
  return answer;
}
