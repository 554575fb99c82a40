import type { Label } from "../api/types";
import { fold } from "../text/fold";

/** The steps of a move, or the moves if `parent` is null. */
export function childrenOf(labels: Label[], parent: number | null): Label[] {
  return labels.filter((label) => label.parent === parent);
}

/** Labels whose path has every word, and the moves that they are under. */
export function matching(labels: Label[], search: string): Label[] {
  const words = fold(search).split(/\s+/);
  const hits = labels.filter((label) => words.every((word) => fold(label.path).includes(word)));
  const shown = new Set(hits.flatMap((label) => [label.id, label.parent]));
  return labels.filter((label) => shown.has(label.id));
}
