import type { Api } from "../api/types";

export type Assignment = Api["Assignment"];
export type OwnAnswer = Api["OwnAnswer"];
/** By layer id. */
export type Answer = OwnAnswer["answer"];
export type LayerAnswer = Api["LayerAnswer"];
export type Revision = Omit<OwnAnswer, "assignment">;
/** What the annotator makes of a unit. */
export type Reply = Omit<Revision, "revision"> & { seconds: number };

/** A unit to answer, from the queue or in reading mode. */
export type Task = Pick<Assignment, "unit" | "start" | "end" | "text" | "suggestion" | "question"> &
  Partial<Pick<Assignment, "second_look">>;

/** Not the assignment's id, since a claim that lapsed may come back as a new one. */
export function taskKey(task: Pick<Task, "unit" | "question" | "second_look">): string {
  const again = task.second_look ? `:again ${task.second_look.revision}` : "";
  return `${task.unit}:${task.question ?? ""}${again}`;
}
