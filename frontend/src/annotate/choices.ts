import type { Api, Label, Layer, Schema } from "../api/types";
import { huesOf } from "../styles/hues";
import { fold } from "../text/fold";
import type { Assignment, OwnAnswer } from "./desk";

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

  /** Undefined where the project has no labels of this kind to offer. */
  static of(schema: Schema, kind: Layer["kind"]): Choices | undefined {
    const inUse = ({ labels }: Layer) => labels.some((label) => !label.retired);
    const layer = schema.layers.find((each) => each.kind === kind && inUse(each));
    return layer && new Choices(layer);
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
  numbered(assignment: Assignment, history: readonly OwnAnswer[]): number[] {
    const ids = this.finest.map(({ id }) => id);
    if (ids.length <= NUMBERED) return ids;
    const uses = new Map<number, number>();
    for (const { answer } of history) {
      const { labels = [], spans = [] } = answer[this.layer.id] ?? {};
      for (const id of [...labels, ...spans.map(({ label }) => label)]) {
        uses.set(id, (uses.get(id) ?? 0) + 1);
      }
    }
    const likeliest = this.known(
      (assignment.suggestion?.[this.layer.id]?.scores ?? []).map(({ label }) => label),
    );
    const siblings = this.finest.filter(({ parent }) => parent && parent === likeliest[0]?.parent);
    const familiar = [...uses.keys()].sort((a, b) => (uses.get(b) ?? 0) - (uses.get(a) ?? 0));
    const inOrder = ids.filter((id) => familiar.slice(0, NUMBERED).includes(id));
    const ranked = new Set([...[...likeliest, ...siblings].map(({ id }) => id), ...inOrder]);
    return [...ranked].slice(0, NUMBERED);
  }

  /** Labels whose path has every word, the closest names first; else those defined so. */
  search(query: string, scores: readonly Api["Score"][]): Label[] {
    const wanted = plain(query);
    const likelihood = new Map(scores.map(({ label, score }) => [label, score ?? 0.5]));
    const closeness = ({ id, name }: Label) => {
      const own = plain(name);
      const tests = [
        own === wanted,
        own.startsWith(wanted),
        ` ${own}`.includes(` ${wanted}`),
        own.includes(wanted),
      ];
      return tests.filter(Boolean).length + (likelihood.get(id) ?? 0) / 2;
    };
    const having = (text: (label: Label) => string) =>
      this.offered.filter((label) =>
        wanted.split(" ").every((word) => plain(text(label)).includes(word)),
      );
    const named = having(({ path }) => path);
    const found = named.length ? named : having(({ path, definition }) => `${path} ${definition}`);
    return found.sort((a, b) => closeness(b) - closeness(a)).slice(0, NUMBERED);
  }
}

/** `credit_score`, `Credit score` and `credit/score` are the same to a search. */
function plain(text: string): string {
  return fold(text)
    .replace(/[\s_/\\-]+/g, " ")
    .trim();
}
