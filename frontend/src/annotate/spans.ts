import type { Api } from "../api/types";
import { codePointsIn } from "../text/offsets";
import type { Assignment } from "./desk";

export type Span = Api["Span"];
export type Stretch = Pick<Span, "start" | "end">;

const words = new Intl.Segmenter(undefined, { granularity: "word" });

export function sameSpan(a: Span, b: Span): boolean {
  return a.start === b.start && a.end === b.end && a.label === b.label;
}

/**
 * The part of the unit that the browser has selected, in the document's offsets. It grows to whole
 * words unless it is to be `exact`.
 */
export function selectedStretch(
  unit: Element,
  { text, start }: Assignment,
  exact: boolean,
): Stretch | null {
  const selection = getSelection();
  if (!selection?.rangeCount || selection.isCollapsed) return null;
  const range = selection.getRangeAt(0);
  // The unit's element holds its text and nothing else, however it is cut up for highlighting.
  const lengthUpTo = (node: Node, offset: number) => {
    const lead = document.createRange();
    lead.selectNodeContents(unit);
    if (lead.comparePoint(node, offset) < 0) return 0;
    if (lead.comparePoint(node, offset) === 0) lead.setEnd(node, offset);
    return lead.toString().length;
  };
  let from = lengthUpTo(range.startContainer, range.startOffset);
  let to = lengthUpTo(range.endContainer, range.endOffset);
  const picked = text.slice(from, to);
  if (!picked.trim()) return null;
  from += picked.length - picked.trimStart().length;
  to -= picked.length - picked.trimEnd().length;
  if (!exact) {
    const segments = words.segment(text);
    const last = segments.containing(to - 1);
    from = segments.containing(from)?.index ?? from;
    to = last ? last.index + last.segment.length : to;
  }
  return {
    start: start + codePointsIn(text.slice(0, from)),
    end: start + codePointsIn(text.slice(0, to)),
  };
}

/** The unit cut wherever a stretch begins or ends. */
export function piecesOf({ start, end }: Stretch, stretches: readonly Stretch[]): Stretch[] {
  const edges = new Set([start, end, ...stretches.flatMap((each) => [each.start, each.end])]);
  const sorted = [...edges].sort((a, b) => a - b);
  return sorted.slice(1).map((edge, place) => ({ start: sorted[place] ?? start, end: edge }));
}
