import type { Api, Label, Layer } from "../api/types";
import { huesOf } from "../styles/hues";
import { fold } from "../text/fold";
import type { OwnAnswer } from "./desk";

export const NUMBERED = 9;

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
   * Otherwise the model's likeliest come first, then those that the annotator has used most.
   */
  numbered(scores: readonly Api["Score"][], history: readonly OwnAnswer[]): Label[] {
    if (this.finest.length <= NUMBERED) return this.finest;
    const uses = new Map<number, number>();
    for (const { answer } of history) {
      for (const id of answer[this.layer.id]?.labels ?? []) uses.set(id, (uses.get(id) ?? 0) + 1);
    }
    const familiar = this.finest.toSorted((a, b) => (uses.get(b.id) ?? 0) - (uses.get(a.id) ?? 0));
    const likeliest = this.known(scores.map(({ label }) => label)).filter((one) => !one.retired);
    const fillers = new Set(
      familiar.filter((one) => !likeliest.includes(one)).slice(0, NUMBERED - likeliest.length),
    );
    return [...likeliest, ...this.finest.filter((one) => fillers.has(one))].slice(0, NUMBERED);
  }

  /** Labels whose path has every word: those named so first, then the likelier. */
  search(query: string, scores: readonly Api["Score"][]): Label[] {
    const wanted = fold(query).trim();
    const words = wanted.split(/[\s/]+/);
    const likelihood = new Map(scores.map(({ label, score }) => [label, score ?? 1]));
    const closeness = ({ id, name }: Label) => {
      const folded = fold(name);
      const starts = folded.split(/[^\p{L}\p{N}]+/u).some((word) => word.startsWith(wanted));
      const tests = [folded === wanted, folded.startsWith(wanted), starts, folded.includes(wanted)];
      return tests.filter(Boolean).length + (likelihood.get(id) ?? 0) / 2;
    };
    return this.offered
      .filter((label) => words.every((word) => fold(label.path).includes(word)))
      .sort((a, b) => closeness(b) - closeness(a))
      .slice(0, NUMBERED);
  }
}
