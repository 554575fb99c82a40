import "./comparing.css";

import type { Api } from "../api/types";
import { directionOf } from "../text/direction";

const CONTEXT_CHARS = 160;

type Passage = Pick<Api["Assignment"], "before" | "text" | "after">;

/** A unit with a line or so of its context, for a list. */
export function UnitPassage({ unit: { before, text, after } }: { unit: Passage }) {
  const [lead, tail] = [Array.from(before), Array.from(after)];
  return (
    <p className="unit-passage" dir={directionOf(text)}>
      {lead.length > CONTEXT_CHARS && "…"}
      {lead.slice(-CONTEXT_CHARS).join("")}
      <mark>{text}</mark>
      {tail.slice(0, CONTEXT_CHARS).join("")}
      {tail.length > CONTEXT_CHARS && "…"}
    </p>
  );
}
