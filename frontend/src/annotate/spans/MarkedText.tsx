import { type CSSProperties, memo, useEffectEvent, useLayoutEffect, useMemo, useRef } from "react";

import { hueStyle } from "../../styles/hues";
import type { Task } from "../task";
import { unitClass } from "../Passage";
import { characterAt, takeDragged } from "./pointing";
import type { Stretch } from "./stretches";
import { bare, identity, type Marking, type SpanRow } from "./useMarking";

const LANE_PX = 5;

/** The unit with a line under each span, in a lane of its own, and its label's name after it. */
export function MarkedText({ task, marking }: { task: Task; marking: Marking }) {
  const { rows, selection, focused, ruler } = marking;
  const unit = useRef<HTMLElement>(null);
  const lanes = useMemo(() => lanesOf(rows), [rows]);
  const pieces = piecesOf(task, rows, selection);

  useLayoutEffect(() => {
    [...(unit.current?.querySelectorAll(".selected") ?? [])]
      .at(-1)
      ?.scrollIntoView({ block: "nearest" });
  }, [selection]);

  const release = useEffectEvent((event: PointerEvent) => {
    if (!unit.current) return;
    const grain = event.altKey ? "grapheme" : marking.grain;
    const dragged = takeDragged(unit.current);
    const tag = (event.target as HTMLElement).dataset.span;
    const row = rows.find((each) => identity(each) === tag);
    const character = characterAt(unit.current, event);
    const extend = event.shiftKey || (event.pointerType === "touch" && marking.unfinished);
    if (dragged && !event.shiftKey) marking.select(ruler.snapped(ruler.between(...dragged), grain));
    else if (row) marking.select(bare(row));
    else if (character !== undefined) marking.point(character, extend, grain);
    else marking.select(undefined);
  });

  // A drag may begin beside the unit, and end anywhere.
  useLayoutEffect(() => {
    let began = false;
    const press = ({ target, button }: PointerEvent) => {
      began = button === 0 && Boolean(unit.current?.parentElement?.contains(target as Node));
    };
    const lift = (event: PointerEvent) => began && release(event);
    document.addEventListener("pointerdown", press);
    document.addEventListener("pointerup", lift);
    return () => {
      document.removeEventListener("pointerdown", press);
      document.removeEventListener("pointerup", lift);
    };
  }, []);

  const depth = Math.max(0, ...lanes.values()) + 1;
  const lines = (spans: SpanRow[]) =>
    spans.map((row) => lineOf(row, lanes.get(row) ?? 0)).join(", ");
  return (
    <mark
      ref={unit}
      className={`${unitClass(task)} marking`}
      style={{ "--lanes": `${depth * LANE_PX}px` } as CSSProperties}
    >
      {pieces.flatMap(({ start, end, over }) => {
        const innermost = over.findLast((row) => row.kept);
        const piece = (
          <Piece
            key={start}
            text={ruler.points.slice(start, end)}
            lines={lines(over)}
            hue={innermost?.choices.hues.get(innermost.label)}
            selected={selection !== undefined && selection.start <= start && end <= selection.end}
          />
        );
        const ending = over.filter((row) => row.end === end).reverse();
        const tags = ending.map((row, place) => (
          <Tag
            key={identity(row)}
            span={identity(row)}
            name={(row.choices.byId.get(row.label)?.name ?? "") + (row.kept ? "" : "?")}
            lines={lines(over.filter((other) => !ending.slice(0, place).includes(other)))}
            hue={row.choices.hues.get(row.label)}
            focused={row === focused}
          />
        ));
        return [piece, ...tags];
      })}
    </mark>
  );
}

interface Look {
  lines: string;
  hue: number | undefined;
}

// Their props are plain values, so a new span among hundreds redraws only the pieces that it cuts.
const Piece = memo(function Piece(props: Look & { text: string; selected: boolean }) {
  const { text, lines, hue, selected } = props;
  const classes = ["piece", hue !== undefined && "hued marked", selected && "selected"];
  return (
    <span className={classes.filter(Boolean).join(" ")} style={styleOf({ lines, hue })}>
      {text}
    </span>
  );
});

/** The name is drawn by CSS, so that the unit's element holds the unit's text and no more. */
const Tag = memo(function Tag(props: Look & { span: string; name: string; focused: boolean }) {
  const { span, name, focused, ...look } = props;
  const className = focused ? "piece span-tag hued focused" : "piece span-tag hued";
  return <span className={className} data-span={span} data-name={name} style={styleOf(look)} />;
});

function styleOf({ lines, hue }: Look): CSSProperties {
  return { ...hueStyle(hue), "--lines": lines || undefined } as CSSProperties;
}

/** A background layer: solid for a span in the answer, dashed for one that is only suggested. */
function lineOf({ choices, label, kept }: SpanRow, lane: number): string {
  const colour = `oklch(var(--tone-mark) ${choices.hues.get(label) ?? 0})`;
  const stops = kept ? `${colour} 0 8px` : `${colour} 0 4px, transparent 0 8px`;
  const place = `0 calc(100% - var(--lanes) + ${lane * LANE_PX + 3}px)`;
  return `repeating-linear-gradient(90deg, ${stops}) ${place} / 100% 3px no-repeat`;
}

/** Shorter spans lie nearer to the text, so that nesting reads as it would in brackets. */
function lanesOf(rows: readonly SpanRow[]): Map<SpanRow, number> {
  const lanes = new Map<SpanRow, number>();
  const ends: number[] = [];
  for (const row of rows.toSorted((a, b) => a.end - b.end || b.start - a.start)) {
    const free = ends.findIndex((end) => end <= row.start);
    const lane = free < 0 ? ends.length : free;
    ends[lane] = row.end;
    lanes.set(row, lane);
  }
  return lanes;
}

/** The unit cut wherever a span or the selection begins or ends. `rows` are in reading order. */
function piecesOf(unit: Stretch, rows: readonly SpanRow[], selection: Stretch | undefined) {
  const stretches = [unit, ...rows, selection ?? unit];
  const edges = [...new Set(stretches.flatMap(({ start, end }) => [start, end]))].sort(
    (a, b) => a - b,
  );
  let [over, next]: [SpanRow[], number] = [[], 0];
  return edges.slice(1).map((end, place) => {
    const start = edges[place] ?? end;
    over = over.filter((row) => row.end > start);
    for (let row = rows[next]; row && row.start <= start; row = rows[++next]) over.push(row);
    return { start, end, over };
  });
}
