import type { Answer } from "../annotate/task";
import type { Api, ComparedUnit, Layer, Schema } from "../api/types";
import { labelsOf, type PlacedLabel } from "../corpus/labels";

/** A label for the whole unit, or for the span from `start` to `end`. */
export interface Mark {
  key: string;
  label: PlacedLabel;
  start: number | null;
  end: number | null;
}

export type Point = Mark & Omit<Api["Point"], "label" | "layer"> & { tied: boolean };

export function markOf(label: PlacedLabel, start: number | null = null, end = start): Mark {
  return { key: `${label.id}:${start ?? ""}:${end ?? ""}`, label, start, end };
}

export function takesOne({ kind, multiple }: Layer): boolean {
  return kind === "scale" || (kind === "labels" && !multiple);
}

export function isStepOf(step: Mark, move: Mark): boolean {
  return step.start === null && step.label.parent === move.label.id;
}

/** With the move of each step, as the server's points have it. */
export function marksIn(schema: Schema, answer: Answer): Mark[] {
  const known = labelsOf(schema);
  const marks = (id: number | null | undefined, start?: number, end?: number) => {
    const label = id ? known.get(id) : undefined;
    return label ? [markOf(label, start, end)] : [];
  };
  return Object.values(answer).flatMap(({ labels = [], accepted = [], spans = [] }) => [
    ...[...labels, ...accepted].flatMap((id) => [...marks(known.get(id)?.parent), ...marks(id)]),
    ...spans.flatMap(({ label, start, end }) => marks(label, start, end)),
  ]);
}

export function pointsOf(schema: Schema, unit: ComparedUnit): Point[] {
  const points = unit.points.flatMap((point) => {
    const label = labelsOf(schema).get(point.label);
    return label ? [{ ...point, ...markOf(label, point.start, point.end), tied: false }] : [];
  });
  return points.map((point) => ({ ...point, tied: isTied(point, points) }));
}

/** Also where people outvote each other by picking different labels, or different edges. */
function isTied(point: Point, points: Point[]): boolean {
  if (point.kept !== null || point.majority) return false;
  if (point.yes.length === point.no.length) return true;
  const rivals = points.filter((other) => other === point || competes(point, other));
  if (rivals.some((rival) => rival.kept ?? rival.majority)) return false;
  const move = points.find((other) => isStepOf(point, other));
  if (move && takesOne(point.label.layer)) {
    if (isTied(move, points)) return true;
    if (!(move.kept ?? move.majority)) return false;
  }
  return 2 * new Set(rivals.flatMap(({ yes }) => yes)).size >= point.yes.length + point.no.length;
}

export function competes(a: Mark, b: Mark): boolean {
  if (a.label.layer !== b.label.layer) return false;
  if (a.start === null || a.end === null || b.start === null || b.end === null) {
    return takesOne(a.label.layer) && a.label.parent === b.label.parent;
  }
  const overlap = a.start < b.end && b.start < a.end;
  return a.label === b.label ? overlap : a.start === b.start && a.end === b.end;
}

/** A move goes with its steps, unless someone gave it alone or it stands where none of them does. */
export function isImplied(move: Point, points: Point[]): boolean {
  const steps = points.filter((step) => isStepOf(step, move));
  const standing = ({ kept, majority, tied }: Point) => (kept ? 3 : (kept ?? majority) ? 2 : +tied);
  return (
    steps.some((step) => standing(step) >= standing(move)) &&
    (move.agreed || move.yes.every((person) => steps.some(({ yes }) => yes.includes(person))))
  );
}
