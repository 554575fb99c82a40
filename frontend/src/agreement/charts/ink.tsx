import type { ComponentProps } from "react";

import type { Api, Estimate } from "../../api/types";
import { isThin } from "../../overview/estimates";

/** The attributes are the colours on paper. On the page, the classes put the theme's over them. */
export const INK = {
  text: { className: "ink-text", fill: "#1d2025" },
  muted: { className: "ink-muted", fill: "#5b6069" },
  shade: { className: "ink-accent", fill: "#2f5fc4" },
  rule: { className: "ink-rule", stroke: "#d4d4cf", fill: "none" },
  line: { className: "ink-line", stroke: "#2f5fc4", fill: "none" },
  faint: { className: "ink-faint", stroke: "#8b8d91", fill: "none" },
  hollow: { className: "ink-hollow", stroke: "#5b6069", fill: "#ffffff" },
};
export const PAPER_FONT = "Helvetica, Arial, sans-serif";
export const SIZE = 13;
export const SMALL = 11;
export const LINE = 16;

const ruler = document.createElement("canvas").getContext("2d");

/** In the wider of the page's font and the paper's. */
export function widthOf(text: string, size = SIZE, weight = 400): number {
  if (!ruler) return 0.6 * size * text.length;
  const widths = ["system-ui", PAPER_FONT].map((family) => {
    ruler.font = `${weight} ${size}px ${family}`;
    return ruler.measureText(text).width;
  });
  return Math.max(...widths);
}

/** SVG does not wrap text. Breaks after spaces and slashes, and inside a word only if it must. */
export function wrap(text: string, width: number, size = SIZE, weight = 400): string[] {
  const fits = (part: string) => widthOf(part.trimEnd(), size, weight) <= width;
  if (fits(text)) return [text];
  const pieces = text.split(/(?<=[ /])/).flatMap((word) => (fits(word) ? word : Array.from(word)));
  const lines: string[] = [];
  let line = "";
  for (const piece of pieces) {
    if (line && !fits(line + piece)) {
      lines.push(line);
      line = "";
    }
    line += piece;
  }
  return [...lines, line].map((each) => each.trimEnd());
}

export function Lines({
  lines,
  y,
  ...text
}: { lines: string[]; y: number } & ComponentProps<"text">) {
  return lines.map((line, place) => (
    <text key={place} y={y + place * LINE} {...text}>
      {line}
    </text>
  ));
}

/** From 0, or from as far below as a value or a trusted interval goes, to 1. */
export function axisFor(estimates: Estimate[], bands: Api["Band"][], from: number, to: number) {
  const ends = estimates.map((each) => (isThin(each) ? each.value : each.low) ?? 0);
  const lowest = Math.max(-1, Math.floor(5 * Math.min(0, ...ends) + 0.1) / 5);
  const at = (value: number) =>
    from + ((to - from) * (Math.max(lowest, value) - lowest)) / (1 - lowest);
  const step = Math.abs(at(0.2) - at(0)) < 30 ? 0.5 : 0.2;
  const ticks = Array.from({ length: 11 }, (_, place) => Math.round(10 - 10 * step * place) / 10);
  return {
    at,
    ticks: ticks.filter((tick) => tick >= lowest),
    bands: bands
      .map(({ name, low }, place) => ({
        name,
        start: at(low),
        end: at(bands[place + 1]?.low ?? 1),
        opacity: 0.02 + (0.16 * place) / (bands.length - 1),
      }))
      .filter(({ start, end }) => start !== end),
  };
}

export function formatTick(tick: number): string {
  return tick.toFixed(1).replace("-", "−");
}

/** A value at `x` and `y`, on the path `whisker` of its interval. */
export function Point(props: { estimate: Estimate; x: number; y: number; whisker: string }) {
  const { estimate, x, y, whisker } = props;
  const thin = isThin(estimate);
  return (
    <>
      <path
        d={whisker}
        {...(thin ? INK.faint : INK.line)}
        strokeWidth={thin ? 1 : 2}
        strokeDasharray={thin ? "3 3" : undefined}
      />
      <circle cx={x} cy={y} r={4} {...(thin ? INK.hollow : INK.shade)} />
    </>
  );
}
