import type { Label, Layer, Schema } from "../api/types";
import { huesOf } from "../styles/hues";

export interface PlacedLabel extends Label {
  layer: Layer;
  hue: number | undefined;
}

// A page shows hundreds of labels, and each would otherwise walk the whole schema.
const known = new WeakMap<Schema, Map<number, PlacedLabel>>();

/** The labels of every layer by id, in the order of the trees. */
export function labelsOf(schema: Schema): Map<number, PlacedLabel> {
  let labels = known.get(schema);
  if (!labels) {
    labels = new Map();
    for (const layer of schema.layers) {
      const hues = huesOf(layer.labels);
      for (const label of layer.labels) {
        labels.set(label.id, { ...label, layer, hue: hues.get(label.id) });
      }
    }
    known.set(schema, labels);
  }
  return labels;
}
