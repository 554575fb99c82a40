import { type CSSProperties, useLayoutEffect, useRef } from "react";

import { hueStyle } from "../styles/hues";
import { codePointSlicer } from "../text/offsets";
import type { Assignment } from "./desk";
import { piecesOf, selectedStretch, type Stretch } from "./spans";
import type { Spans } from "./useSpans";

const LONG_UNIT = 350;

interface PassageProps {
  assignment: Assignment;
  /** Where the project asks for spans: the unit's, and the hue of each label. */
  marking?: { spans: Spans; hues: Map<number, number> };
}

/** The unit in its context. The box keeps its height, so the labels under it never move. */
export function Passage({ assignment, marking }: PassageProps) {
  const box = useRef<HTMLElement>(null);
  const unit = useRef<HTMLElement>(null);

  useLayoutEffect(() => {
    if (!box.current || !unit.current) return;
    const room = box.current.clientHeight - unit.current.offsetHeight;
    box.current.scrollTop = unit.current.offsetTop - Math.max(room / 2, 24);
  }, [assignment.id]);

  return (
    <section
      ref={box}
      className="passage"
      aria-label="The unit in its context"
      tabIndex={0}
      onPointerUp={(event) => {
        if (!marking || !unit.current) return;
        marking.spans.select(selectedStretch(unit.current, assignment, event.altKey));
        getSelection()?.removeAllRanges();
      }}
    >
      <p dir="auto">
        {assignment.before}
        <mark ref={unit} className={assignment.text.length > LONG_UNIT ? "unit long" : "unit"}>
          {marking ? <MarkedText assignment={assignment} marking={marking} /> : assignment.text}
        </mark>
        {assignment.after}
      </p>
    </section>
  );
}

function MarkedText({ assignment, marking: { spans, hues } }: Required<PassageProps>) {
  const slice = codePointSlicer(assignment.text);
  const selected = spans.selection ? [spans.selection] : [];
  return piecesOf(assignment, [...spans.kept, ...selected]).map((piece) => {
    const covers = ({ start, end }: Stretch) => start <= piece.start && piece.end <= end;
    const over = spans.kept.filter(covers);
    // One line for each span, so that overlaps can be told from a single span.
    const lines = over.flatMap(({ label }, depth) => [
      `0 ${4 * depth + 2}px oklch(var(--tone-mark) ${hues.get(label) ?? 0})`,
      `0 ${4 * depth + 4}px var(--surface)`,
    ]);
    const style: CSSProperties = {
      ...hueStyle(hues.get(over.at(-1)?.label ?? 0)),
      boxShadow: lines.join(),
    };
    const kind = selected.some(covers) ? "selected" : over.length ? "hued marked" : undefined;
    return (
      <span key={piece.start} className={kind} style={style}>
        {slice(piece.start - assignment.start, piece.end - assignment.start)}
      </span>
    );
  });
}
