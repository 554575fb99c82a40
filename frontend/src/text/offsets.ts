/**
 * Converts between the API's offsets, which count code points, and JavaScript's indexes.
 *
 * JavaScript counts an emoji or a rare Chinese character twice, so `text.slice` would drift.
 */
export class CodePoints {
  readonly text: string;
  private readonly start: number;
  /** The indexes of the characters that count twice. */
  private readonly doubles: number[];

  /** `start` is the offset at which the text begins in its document. */
  constructor(text: string, start = 0) {
    this.text = text;
    this.start = start;
    this.doubles = Array.from(text.matchAll(/[\u{10000}-\u{10ffff}]/gu), ({ index }) => index);
  }

  offsetAt(index: number): number {
    return this.start + index - firstWhere(this.doubles, (double) => double >= index);
  }

  indexOf(offset: number): number {
    const points = offset - this.start;
    return points + firstWhere(this.doubles, (double, before) => double - before >= points);
  }

  slice(start: number, end?: number): string {
    const [from, to] = [start, end ?? Infinity].map((offset) => Math.max(this.indexOf(offset), 0));
    return this.text.slice(from, to);
  }
}

export function codePointSlicer(text: string): (start: number, end?: number) => string {
  const points = new CodePoints(text);
  return (start, end) => points.slice(start, end);
}

/** A text's length as the API counts it. */
export function codePointsIn(text: string): number {
  return new CodePoints(text).offsetAt(text.length);
}

/** The first place at which a test holds that then holds to the end, or else the length. */
export function firstWhere<Item>(
  items: readonly Item[],
  holds: (item: Item, place: number) => boolean,
): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(items[middle] as Item, middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
