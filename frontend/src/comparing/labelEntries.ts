import type { Schema } from "../api/types";
import { labelsOf, type PlacedLabel } from "../corpus/labels";
import { inUse } from "../labels/kinds";

/** The labels in use, for a list to choose from. */
export function labelEntries(
  schema: Schema,
  offered: (label: PlacedLabel) => boolean = () => true,
) {
  const several = inUse(schema.layers).length > 1;
  return [...labelsOf(schema).values()]
    .filter((label) => !label.retired && offered(label))
    .map(({ id, path, hue, layer, definition }) => ({
      value: id,
      label: path,
      hue,
      hint: [several && layer.name, definition].filter(Boolean).join(" · "),
    }));
}
