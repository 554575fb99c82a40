/**
 * Cuts `text` by the API's offsets, which count code points, end exclusive.
 *
 * JavaScript counts an emoji or a rare Chinese character twice, so `text.slice` would drift.
 */
export function codePointSlicer(text: string): (start: number, end?: number) => string {
  const points = Array.from(text);
  return (start, end) => points.slice(start, end).join("");
}

/** A text's length as the API counts it. */
export function codePointsIn(text: string): number {
  return Array.from(text).length;
}
