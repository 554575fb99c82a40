import type { CSSProperties } from "react";

const FIRST_HUE = 255;
// The golden angle keeps neighbours far apart, and a new move changes no earlier one's hue.
const HUE_STEP = 137.508;

/** The hue of every label of a layer, by id: one for each move in tree order, shared by its steps. */
export function huesOf(labels: readonly { id: number; parent: number | null }[]) {
  const hues = new Map<number, number>();
  let moves = 0;
  for (const { id, parent } of labels) {
    const inherited = parent === null ? undefined : hues.get(parent);
    hues.set(id, inherited ?? Math.round(FIRST_HUE + HUE_STEP * moves++) % 360);
  }
  return hues;
}

/** With the class `hued`, gives an element `--hue-mark`, `--hue-text` and `--hue-wash`. */
export function hueStyle(hue: number | undefined): CSSProperties {
  return { "--hue": hue } as CSSProperties;
}
