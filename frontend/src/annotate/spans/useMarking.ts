import { useMemo } from "react";

import { directionOf } from "../../text/direction";
import type { Choices, Option } from "../choices";
import type { Answer, Task } from "../task";
import type { Answering } from "../useAnswer";
import type { KeyActions } from "../useKeys";
import { useStateFor } from "../useStateFor";
import {
  type Grain,
  inReadingOrder,
  Ruler,
  sameSpan,
  sameStretch,
  type Span,
  type Stretch,
} from "./stretches";

export interface SpanRow extends Span {
  choices: Choices;
  kept: boolean;
  /** The model's confidence, where it found the span. */
  score?: number;
}

export interface Selection extends Stretch {
  /** Set where it is a span that is listed, and not just words. */
  label?: number;
  /** Where the arrow keys have got to. Unlike words picked on purpose, it holds up no save. */
  passing?: boolean;
  /** It came from the keyboard, so the cursor goes on from it. */
  typed?: boolean;
}

/** The spans of one unit, in all layers: what is selected, and every way to change them. */
export function useMarking(layers: readonly Choices[], task: Task, answering: Answering) {
  const { text, start, suggestion } = task;
  const { key, answer } = answering;
  const ruler = useMemo(() => new Ruler({ text, start }), [text, start]);
  const rows = useMemo(
    () => layers.flatMap((each) => rowsOf(each, answer, suggestion)).sort(inReadingOrder),
    [layers, answer, suggestion],
  );
  const [selection, select] = useStateFor<Selection | undefined>(key, () => undefined);
  const [grain, setGrain] = useStateFor<Grain>(key, () => "word");
  const focused = selection && rows.find((row) => sameSpan(row, selection));

  /** Takes some spans out of the answer and puts others in, as one step for undo. */
  function replace(old: readonly Span[], added: readonly Span[]) {
    const gone = new Set([...old, ...added].map(identity));
    const values = layers.map(({ layer, byId }) => {
      const staying = (answer[layer.id]?.spans ?? []).filter((span) => !gone.has(identity(span)));
      const spans = [...staying, ...added.filter(({ label }) => byId.has(label)).map(bare)];
      return [layer.id, { spans }] as const;
    });
    answering.change({ answer: { ...answer, ...Object.fromEntries(values) } });
  }

  function reshape(to: Stretch) {
    if (focused && !sameStretch(focused, to)) replace([focused], [{ ...to, label: focused.label }]);
    select({ ...to, label: focused?.label, typed: selection?.typed });
  }

  function resize(edge: keyof Stretch, forwards: boolean) {
    if (selection) reshape(ruler.resized(selection, edge, forwards, grain));
    else moveCursor(forwards);
  }

  function moveCursor(forwards: boolean, from: Stretch | undefined = selection) {
    const end = ruler.steps(grain).at(forwards ? 0 : -1);
    const to = from ? (ruler.beside(from, forwards, grain) ?? from) : end;
    select(to && { start: to.start, end: to.end, passing: true, typed: true });
  }

  function focusNext(forwards: boolean) {
    const ahead = rows.findIndex((row) => row.start >= (selection?.start ?? start));
    const place = focused ? rows.indexOf(focused) : ahead - Number(forwards);
    const row = rows.at((place + (forwards ? 1 : -1)) % rows.length);
    if (row) select({ ...bare(row), typed: true });
  }

  function mark({ label }: Option) {
    if (!selection) return;
    replace(focused ? [focused] : [], [{ ...selection, label: label.id }]);
    if (focused) select(selection.typed ? { ...selection, label: label.id } : undefined);
    else if (selection.typed) moveCursor(true, selection);
    else select(undefined);
  }

  function toggle(row: SpanRow) {
    replace([row], row.kept ? [] : [row]);
  }

  /** A click or a tap. With `extend` it moves the selection's nearer edge there. */
  function point(index: number, extend: boolean, by: Grain): void {
    const offset = ruler.points.offsetAt(index);
    const step = ruler.snapped({ start: offset, end: offset + 1 }, by);
    if (!step) return select(undefined);
    if (selection && extend) {
      const atStart = step.start + step.end < selection.start + selection.end;
      const { start, end } = selection;
      return reshape(atStart ? { start: step.start, end } : { start, end: step.end });
    }
    // Clicking again goes outwards through the spans there, and then to the bare word.
    const over = rows.filter((row) => row.start < step.end && step.start < row.end).reverse();
    const row = over[focused ? over.indexOf(focused) + 1 : 0];
    select(row ? bare(row) : step);
  }

  const rightToLeft = directionOf(text) === "rtl";
  const [back, forth] = rightToLeft ? ["Right", "Left"] : ["Left", "Right"];
  const arrows = (prefix: string, move: (forwards: boolean) => void) => ({
    [`${prefix}Arrow${back}`]: () => move(false),
    [`${prefix}Arrow${forth}`]: () => move(true),
  });
  const remove = focused && (() => replace([focused], []));
  const toggleGrain = () => setGrain(grain === "word" ? "grapheme" : "word");
  const keys: KeyActions = {
    ...arrows("", moveCursor),
    ...arrows("Shift+", (forwards) => resize("end", forwards)),
    ...arrows("Ctrl+", (forwards) => resize("start", forwards)),
    ".": () => focusNext(true),
    ",": () => focusNext(false),
    "+": () => replace([], rows),
    "-": () => replace(rows, []),
    _: toggleGrain,
    Delete: remove,
    Backspace: remove,
    ...(focused && { " ": () => toggle(focused) }),
  };

  return {
    ...{ ruler, rows, selection, focused, grain, keys, rightToLeft },
    ...{ select, mark, toggle, point, resize, toggleGrain },
    /** Words were picked and have no label yet. */
    unfinished: selection !== undefined && selection.label === undefined && !selection.passing,
  };
}

export type Marking = ReturnType<typeof useMarking>;

export function identity({ start, end, label }: Span): string {
  return `${start}-${end}-${label}`;
}

export function bare({ start, end, label }: Span): Span {
  return { start, end, label };
}

/** The spans in the answer, and those suggested that the annotator has not reshaped into one. */
function rowsOf(choices: Choices, answer: Answer, suggestion: Task["suggestion"]): SpanRow[] {
  const kept = answer[choices.layer.id]?.spans ?? [];
  const { spans = [], candidates = [] } = suggestion?.[choices.layer.id] ?? {};
  const proposed = new Map<string, Span & { score?: number }>(
    [...spans, ...candidates].map((span) => [identity(span), span]),
  );
  const own = kept.filter((span) => !proposed.has(identity(span)));
  const reshaped = (old: Span) =>
    own.some(
      (span) =>
        sameStretch(span, old) ||
        (span.label === old.label && span.start < old.end && old.start < span.end),
    );
  const keptIds = new Set(kept.map(identity));
  return [...proposed.values(), ...own]
    .map((span) => ({ ...span, choices, kept: keptIds.has(identity(span)) }))
    .filter(
      (row) => row.kept || (choices.byId.get(row.label)?.retired === false && !reshaped(row)),
    );
}
