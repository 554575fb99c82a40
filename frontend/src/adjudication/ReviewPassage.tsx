import { Fragment, useLayoutEffect, useRef } from "react";

import { NUMBERED } from "../annotate/choices";
import type { ComparedUnit } from "../api/types";
import { hueStyle } from "../styles/hues";
import { directionOf } from "../text/direction";
import { CodePoints } from "../text/offsets";
import type { Decision } from "./decision";
import { openRows } from "./PointList";
import type { Mark } from "./points";

const LONG_UNIT = 350;
const MARGIN_PX = 16;

interface ReviewPassageProps {
  unit: ComparedUnit;
  decision: Decision;
  pointed: Mark | undefined;
}

/** The unit in its context. The box keeps its height, so the points under it never move. */
export function ReviewPassage({ unit, decision, pointed }: ReviewPassageProps) {
  const box = useRef<HTMLElement>(null);
  const pointedSpan = pointed?.end ? pointed.key : undefined;
  useLayoutEffect(() => {
    const passage = box.current;
    const find = (selector: string) => passage?.querySelector<HTMLElement>(selector);
    const shown = find("[data-pointed]") ?? find(".span-edge") ?? find(".unit");
    if (!passage || !shown) return;
    const centre = () => {
      const room = passage.clientHeight - shown.offsetHeight;
      passage.scrollTop = shown.offsetTop - Math.max(room / 2, MARGIN_PX);
    };
    centre();
    // Turning a tablet wraps the text anew, which would push the unit out of sight.
    const observer = new ResizeObserver(centre);
    observer.observe(passage);
    return () => observer.disconnect();
  }, [pointedSpan]);
  return (
    <section ref={box} className="passage" aria-label="The unit in its context" tabIndex={0}>
      <p dir={directionOf(unit.text)}>
        {unit.before}
        <mark className={unit.text.length > LONG_UNIT ? "unit long" : "unit"}>
          <CompetingSpans {...{ unit, decision, pointed }} />
        </mark>
        {unit.after}
      </p>
    </section>
  );
}

/** Kept spans are underlined. Open ones stand in brackets with their digit, so edges can be told. */
function CompetingSpans({ unit, decision, pointed }: ReviewPassageProps) {
  const open = openRows(decision);
  const spans = decision.layers
    .flatMap((layer) => decision.rows(layer))
    .flatMap((point) => {
      const { start, end } = point;
      return start === null || end === null ? [] : { point, start, end };
    })
    .sort((a, b) => a.start - b.start || b.end - a.end);
  const text = new CodePoints(unit.text, unit.start);
  const edges = [...new Set([unit, ...spans].flatMap(({ start, end }) => [start, end]))];
  edges.sort((a, b) => a - b);

  const bracket = ({ point }: (typeof spans)[number], side: "start" | "end") => {
    const digit = open.indexOf(point) + 1;
    return (
      digit > 0 && (
        <span
          key={point.key}
          className="span-edge hued"
          style={hueStyle(point.label.hue)}
          data-side={side}
          data-digit={digit <= NUMBERED ? digit : ""}
        />
      )
    );
  };
  return edges.slice(1).map((end, place) => {
    const start = edges[place] ?? end;
    const over = spans.filter((span) => span.start <= start && end <= span.end);
    const kept = over.findLast(({ point }) => decision.stateOf(point) === "kept");
    return (
      <Fragment key={start}>
        {over.filter((span) => span.start === start).map((span) => bracket(span, "start"))}
        <span
          className="span-piece hued"
          style={hueStyle((kept ?? over.at(-1))?.point.label.hue)}
          data-state={kept ? "kept" : over.length ? "open" : undefined}
          data-pointed={over.some(({ point }) => point.key === pointed?.key) || undefined}
        >
          {text.slice(start, end)}
        </span>
        {over
          .filter((span) => span.end === end)
          .reverse()
          .map((span) => bracket(span, "end"))}
      </Fragment>
    );
  });
}
