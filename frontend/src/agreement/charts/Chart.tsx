import "./charts.css";

import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef, useState } from "react";

import { SIZE } from "./ink";

/** The one drawing of a chart, for the page and for paper. It may take another width than offered. */
export type Draw = (
  room: number,
  paper: boolean,
) => { width: number; height: number; marks: ReactNode };

const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function targetsIn(chart: Element | null): SVGRectElement[] {
  return [...(chart?.querySelectorAll<SVGRectElement>(".target") ?? [])];
}

/** To the nearest target that way, preferring those in line. */
function moveFocus(event: KeyboardEvent<SVGElement>) {
  const [across, down] = ARROWS[event.key] ?? [];
  if (across === undefined || down === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  const from = (event.target as Element).getBoundingClientRect();
  const ahead = targetsIn(event.currentTarget).flatMap((target) => {
    const to = target.getBoundingClientRect();
    const [x, y] = [to.x - from.x, to.y - from.y];
    const along = x * across + y * down;
    return along > 1 ? { target, distance: along + 100 * Math.abs(x * down + y * across) } : [];
  });
  ahead.sort((a, b) => a.distance - b.distance)[0]?.target.focus();
}

/** One stop for Tab, however many targets it has: the arrow keys move between them. */
export function Chart({ title, draw }: { title: string; draw: Draw }) {
  const frame = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) =>
      setRoom(Math.floor(entry?.contentRect.width ?? 0)),
    );
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);

  function keepOneStop(wanted?: EventTarget) {
    const targets = targetsIn(frame.current);
    const stop = wanted ?? targets.find((target) => target.tabIndex === 0) ?? targets[0];
    for (const target of targets) target.tabIndex = target === stop ? 0 : -1;
  }
  useLayoutEffect(() => keepOneStop());

  const { width, height, marks } = draw(room, false);
  return (
    <div ref={frame} className="chart" onFocus={(event) => keepOneStop(event.target)}>
      <svg
        role="group"
        aria-label={`${title}. Use the arrow keys.`}
        width={width}
        height={height}
        fontSize={SIZE}
        onKeyDown={moveFocus}
      >
        {marks}
      </svg>
    </div>
  );
}

interface TargetProps {
  name: string;
  box: [x: number, y: number, width: number, height: number];
  onOpen: () => void;
}

/** A part of a chart that opens something. It is left out on paper. */
export function Target({ name, box: [x, y, width, height], onOpen }: TargetProps) {
  return (
    <rect
      className="target"
      role="button"
      rx={4}
      {...{ x, y, width, height }}
      onClick={onOpen}
      onKeyDown={(event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        onOpen();
      }}
    >
      <title>{name}</title>
    </rect>
  );
}
