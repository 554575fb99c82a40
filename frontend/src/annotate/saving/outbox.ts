import type { Api, Project, User } from "../../api/types";
import { Shelf } from "./storage";

export type Submission = Api["SubmissionRequest"];

/**
 * Answers that the server has not acknowledged, oldest first. Each has a key of its own, so two
 * tabs never overwrite each other's, and whichever tab is left sends them all.
 */
export class Outbox {
  readonly shelf: Shelf<Submission>;

  constructor(user: User, project: Project) {
    this.shelf = new Shelf("outbox", user, project);
  }

  get pending(): Submission[] {
    return this.shelf.keys().flatMap((key) => this.shelf.get(key) ?? []);
  }

  add(answer: Omit<Submission, "id">): Submission {
    const submission = { ...answer, id: randomId() };
    // After the newest, whatever the clock says: a correction must follow the answer it corrects.
    const stamp = Math.max(Date.now(), Number.parseInt(this.shelf.keys().at(-1) ?? "0") + 1);
    this.shelf.set(`${stamp}:${submission.id}`, submission);
    return submission;
  }

  remove({ id }: Submission): void {
    for (const key of this.shelf.keys()) if (key.endsWith(id)) this.shelf.remove(key);
  }
}

/** `crypto.randomUUID` is missing on a LAN address without HTTPS. */
export function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
