import type { Label, Layer } from "../api/types";
import { huesOf } from "../styles/hues";
import type { Answer, Task } from "./task";

export const NUMBERED = 9;
/** In a longer schema, labels picked by their place would hardly ever be the right ones. */
const MOST_TO_FILL_FROM = 30;

/** A layer's labels, arranged for choosing among them. */
export class Choices {
  readonly layer: Layer;
  readonly byId: Map<number, Label>;
  readonly hues: Map<number, number>;
  readonly offered: Label[];
  /** Steps, and moves that have none. */
  readonly finest: Label[];

  constructor(layer: Layer) {
    this.layer = layer;
    this.byId = new Map(layer.labels.map((label) => [label.id, label]));
    this.hues = huesOf(layer.labels);
    this.offered = layer.labels.filter((label) => !label.retired);
    const moves = new Set(this.offered.map((label) => label.parent));
    this.finest = this.offered.filter((label) => !moves.has(label.id));
  }

  known(ids: readonly number[]): Label[] {
    return ids.flatMap((id) => this.byId.get(id) ?? []);
  }

  moveOf(label: Label): Label | undefined {
    return label.parent === null ? undefined : this.byId.get(label.parent);
  }

  /** A step replaces its bare move, and a move replaces its steps. */
  toggled(chosen: readonly number[], label: Label): number[] {
    if (chosen.includes(label.id)) return chosen.filter((id) => id !== label.id);
    if (!this.layer.multiple) return [label.id];
    const others = this.known(chosen).filter((o) => o.id !== label.parent && o.parent !== label.id);
    return [...others.map((other) => other.id), label.id];
  }

  /**
   * The labels that get a digit. A short schema keeps its order, so that fingers can learn it.
   * Otherwise the likeliest come first, then their sibling steps, then those used most lately.
   */
  numbered(task: Task, lately: readonly Answer[]): number[] {
    const ids = this.finest.map(({ id }) => id);
    if (ids.length <= NUMBERED || this.layer.kind === "scale") return ids.slice(0, NUMBERED);
    const uses = new Map<number, number>();
    for (const answer of lately) {
      const { labels = [], spans = [] } = answer[this.layer.id] ?? {};
      for (const id of [...labels, ...spans.map(({ label }) => label)]) {
        uses.set(id, (uses.get(id) ?? 0) + 1);
      }
    }
    const { scores = [], candidates = [] } = task.suggestion?.[this.layer.id] ?? {};
    const likeliest = this.known([...scores, ...candidates].map(({ label }) => label));
    const siblings = this.finest.filter(({ parent }) => parent && parent === likeliest[0]?.parent);
    const familiar = [...uses.keys()].sort((a, b) => (uses.get(b) ?? 0) - (uses.get(a) ?? 0));
    const inOrder = ids.filter((id) => familiar.slice(0, NUMBERED).includes(id));
    const rest = ids.length <= MOST_TO_FILL_FROM ? ids : [];
    const ranked = new Set([
      ...[...likeliest, ...siblings].map(({ id }) => id),
      ...inOrder,
      ...rest,
    ]);
    return [...ranked].filter((id) => this.byId.get(id)?.retired === false).slice(0, NUMBERED);
  }
}

/** A label with the layer that it belongs to. */
export interface Option {
  choices: Choices;
  label: Label;
}

export function optionFor(layers: readonly Choices[], id: number): Option | undefined {
  for (const choices of layers) {
    const label = choices.byId.get(id);
    if (label) return { choices, label };
  }
  return undefined;
}

/** The layers that annotators are asked, if there are any. */
export function inUse(layers: readonly Choices[]): [Choices, ...Choices[]] | undefined {
  const [first, ...others] = layers.filter(({ offered }) => offered.length > 0);
  return first && [first, ...others];
}
