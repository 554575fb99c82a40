import type { Project, User } from "../../api/types";
import type { Answer } from "../task";
import { Shelf } from "./storage";

export interface Draft {
  answer: Answer;
  flagged: boolean;
  comment: string;
}

const KEPT_MS = 30 * 24 * 3600 * 1000;

/** Work on units that have not been saved. An hour's spans on one document outlast a reload. */
export class Drafts {
  private readonly shelf: Shelf<{ draft: Draft; at: number }>;

  constructor(user: User, project: Project) {
    this.shelf = new Shelf("draft", user, project);
    for (const key of this.shelf.keys()) {
      if ((this.shelf.get(key)?.at ?? 0) < Date.now() - KEPT_MS) this.shelf.remove(key);
    }
  }

  get(key: string): Draft | undefined {
    return this.shelf.get(key)?.draft;
  }

  set(key: string, draft: Draft): void {
    this.shelf.set(key, { draft, at: Date.now() });
  }

  remove(key: string): void {
    this.shelf.remove(key);
  }
}
