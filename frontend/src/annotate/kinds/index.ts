import type { Layer } from "../../api/types";
import type { Choices } from "../choices";
import type { LayerKind } from "./kind";
import { labels } from "./labels";
import { scale } from "./scale";
import { spans } from "./spans";

const KINDS: Record<Layer["kind"], LayerKind> = { labels, spans, scale };

export function kindOf({ layer }: Choices): LayerKind {
  return KINDS[layer.kind];
}

/** Whether each layer takes exactly one choice, so that the last of them can also save. */
export function takesOneChoiceEach(layers: readonly Choices[]): boolean {
  return layers.every((each) => !each.layer.multiple && kindOf(each).chosen !== "for words");
}
