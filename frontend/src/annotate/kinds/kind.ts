import type { ComponentType } from "react";

import type { Api, Label } from "../../api/types";
import type { Choices } from "../choices";
import type { Marking } from "../spans/useMarking";
import type { LayerAnswer } from "../task";

export interface RowProps {
  choices: Choices;
  value: LayerAnswer | undefined;
  suggestion: Api["LayerSuggestion"] | undefined;
  /** The digit keys are this layer's. */
  active: boolean;
  marking: Marking;
  onChoose: (label: Label) => void;
}

/** What the screen needs from a kind of layer. */
export interface LayerKind {
  /** Where its labels are chosen: in the numbered list, for selected words, or in its own row. */
  chosen: "in list" | "for words" | "in row";
  /** The value that says “no label applies”, where there is one. */
  none?: LayerAnswer;
  /** What a unit starts with. Undefined is “not decided yet”. */
  start(suggestion: Api["LayerSuggestion"] | undefined): LayerAnswer | undefined;
  /** The value in its usual order, without the labels that can no longer be given. */
  tidy(value: LayerAnswer, allowed: (label: number) => boolean): LayerAnswer | undefined;
  /** Shows the layer's answer. */
  Row: ComponentType<RowProps>;
}
