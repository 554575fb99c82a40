import type { Api } from "../../api/types";
import { CodePoints, firstWhere } from "../../text/offsets";
import type { Task } from "../task";

export type Span = Api["Span"];
export type Stretch = Pick<Span, "start" | "end">;
export type Grain = "word" | "grapheme";

export function sameStretch(a: Stretch, b: Stretch): boolean {
  return a.start === b.start && a.end === b.end;
}

export function sameSpan(a: Span, b: Stretch & { label?: number }): boolean {
  return sameStretch(a, b) && a.label === b.label;
}

export function inReadingOrder(a: Span, b: Span): number {
  return a.start - b.start || b.end - a.end || a.label - b.label;
}

/** A unit's text as the steps that a selection moves by: words and punctuation, or characters. */
export class Ruler {
  readonly points: CodePoints;
  private readonly found: Partial<Record<Grain, Stretch[]>> = {};

  constructor({ text, start }: Pick<Task, "text" | "start">) {
    this.points = new CodePoints(text, start);
  }

  steps(grain: Grain): Stretch[] {
    return (this.found[grain] ??= Array.from(
      new Intl.Segmenter(undefined, { granularity: grain }).segment(this.points.text),
    )
      .filter(({ segment }) => segment.trim())
      .map(({ index, segment }) => this.between(index, index + segment.length)));
  }

  between(fromIndex: number, toIndex: number): Stretch {
    return { start: this.points.offsetAt(fromIndex), end: this.points.offsetAt(toIndex) };
  }

  /** The whole steps that the stretch touches, without the space around them. */
  snapped({ start, end }: Stretch, grain: Grain): Stretch | undefined {
    const steps = this.steps(grain);
    const first = steps[firstWhere(steps, (step) => step.end > start)];
    const last = steps[firstWhere(steps, (step) => step.start >= end) - 1];
    return first && last && first.start < last.end
      ? { start: first.start, end: last.end }
      : undefined;
  }

  /** The step after the stretch, or the one before it. */
  beside({ start, end }: Stretch, forwards: boolean, grain: Grain): Stretch | undefined {
    const steps = this.steps(grain);
    return forwards
      ? steps[firstWhere(steps, (step) => step.end > end)]
      : steps[firstWhere(steps, (step) => step.start >= start) - 1];
  }

  /** With one edge moved by a step. It never becomes empty. */
  resized(stretch: Stretch, edge: keyof Stretch, forwards: boolean, grain: Grain): Stretch {
    const steps = this.steps(grain);
    const place = forwards
      ? firstWhere(steps, (step) => step[edge] > stretch[edge])
      : firstWhere(steps, (step) => step[edge] >= stretch[edge]) - 1;
    const moved = {
      start: stretch.start,
      end: stretch.end,
      [edge]: steps[place]?.[edge] ?? stretch[edge],
    };
    return moved.start < moved.end ? moved : stretch;
  }

  /** Where the text has these letters, in any case. Those that begin a word come first. */
  find(letters: string, grain: Grain): Stretch[] {
    const pattern = letters
      .trim()
      .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
      .replace(/\s+/g, "\\s+");
    if (!pattern) return [];
    const hits = Array.from(this.points.text.matchAll(new RegExp(pattern, "giu")), (match) => {
      const exact = this.between(match.index, match.index + match[0].length);
      const whole = this.snapped(exact, grain) ?? exact;
      return { whole, inside: Number(whole.start < exact.start) };
    });
    return hits.sort((a, b) => a.inside - b.inside).map(({ whole }) => whole);
  }
}
