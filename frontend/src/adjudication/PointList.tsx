import { useRef } from "react";

import { keepFocus } from "../annotate/ChoiceRow";
import { NUMBERED } from "../annotate/choices";
import type { Layer } from "../api/types";
import { Button } from "../components/Button";
import { Kbd } from "../components/Kbd";
import { type Deciding, useReviewKeys } from "./deciding";
import type { Decision } from "./decision";
import { PointRow } from "./PointRow";
import type { Mark, Point } from "./points";

/** The points that are not agreed, in the order of their digits. */
export function openRows(decision: Decision): Point[] {
  return decision.layers.flatMap((layer) => decision.rows(layer).filter(({ agreed }) => !agreed));
}

export function PointList(props: Deciding & { onPoint: (mark: Mark) => void }) {
  const { unit, decision, onChange, onPoint } = props;
  const element = useRef<HTMLDivElement>(null);
  const { layers, undecided } = decision;
  const open = openRows(decision);
  const numbered = open.slice(0, NUMBERED);
  const settled = layers.flatMap((layer) => decision.rows(layer).filter(({ agreed }) => agreed));
  const openIn = (layer: Layer) => open.filter(({ label }) => label.layer === layer);
  const asked = layers.filter((layer) => openIn(layer).length || undecided.includes(layer));
  const refusable = (undecided.length ? undecided : asked).find(({ kind }) => kind !== "scale");
  const toggle = (point: Point) => () => onChange(decision.toggle(point), point);

  function moveFocus(step: number) {
    const rows = [...(element.current?.querySelectorAll<HTMLElement>("[aria-checked]") ?? [])];
    const place = rows.findIndex((row) => row === document.activeElement);
    rows.at(place < 0 ? Math.min(step, 0) : (place + step) % rows.length)?.focus();
  }
  useReviewKeys({
    ...Object.fromEntries(numbered.map((point, place) => [place + 1, toggle(point)])),
    0: refusable && (() => onChange(decision.refuse(refusable))),
    ArrowDown: () => moveFocus(1),
    ArrowUp: () => moveFocus(-1),
  });

  const row = (point: Point) => (
    <PointRow
      key={point.key}
      {...{ unit, point }}
      digit={numbered.indexOf(point) + 1}
      state={decision.stateOf(point)}
      onToggle={toggle(point)}
      onPoint={() => onPoint(point)}
    />
  );
  return (
    <div ref={element} className="stack">
      {asked.map((layer) => {
        const states = openIn(layer).map((point) => decision.stateOf(point));
        const besideKept = states.includes("tied") && states.includes("kept");
        return (
          <section key={layer.id} className="points" aria-label={`To decide: ${layer.name}`}>
            <h2>
              To decide{layers.length > 1 && ": "}
              {layers.length > 1 && <bdi>{layer.name}</bdi>}
            </h2>
            {openIn(layer).map(row)}
            {layer.kind !== "scale" && (
              <Button
                compact
                variant="quiet"
                onMouseDown={keepFocus}
                onClick={() => onChange(decision.refuse(layer))}
              >
                {layer === refusable && <Kbd>0</Kbd>}
                {besideKept ? "None of the tied ones" : states.length ? "None of these" : "None"}
              </Button>
            )}
          </section>
        );
      })}
      {settled.length > 0 && (
        <section className="points" aria-label="Settled">
          <h2>Settled</h2>
          {settled.map(row)}
        </section>
      )}
      {asked.length + settled.length === 0 && <p className="muted">Nobody gave a label.</p>}
    </div>
  );
}
