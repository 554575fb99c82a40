import type { Submission } from "../annotate/saving/outbox";
import { Desk, revisionOf } from "../annotate/saving/desk";
import type { Revision } from "../annotate/task";
import { api, inProject, unwrap } from "../api/client";
import type { Api, Project, User } from "../api/types";

export type ReadUnit = Api["DocumentUnit"];

interface ReadingState {
  document: Api["Document"] | null;
  /** The reader's complete answers, by unit, whether or not the server has them yet. */
  own: ReadonlyMap<number, Revision>;
}

/** One document, whose units are answered in any order and without a claim. */
export class ReadingDesk extends Desk<ReadingState> {
  protected readonly hold = 0;
  private readonly documentId: number;
  private isStale = true;

  constructor(project: Project, user: User, documentId: number) {
    super(project, user, { document: null, own: new Map() });
    this.documentId = documentId;
  }

  submit({ id, suggestion_id }: ReadUnit, reply: Omit<Submission, "id">): void {
    this.post(
      { ...reply, unit: id, suggestion: suggestion_id ?? undefined },
      this.state.own.get(id),
    );
  }

  /** After boundaries have changed. */
  async reload(): Promise<void> {
    const request = inProject(this.project, { document_id: this.documentId });
    const document = await unwrap(
      api.POST("/api/projects/{project_id}/documents/{document_id}/reading", request),
    );
    const own = new Map(this.state.own);
    for (const { id, answers } of document.units) {
      const stored = answers.findLast((answer) => answer.own && !answer.partial);
      if (stored && stored.revision >= (own.get(id)?.revision ?? 0)) own.set(id, stored);
    }
    this.isStale = false;
    this.update({ document, own });
  }

  protected apply(submission: Submission): void {
    // An answer from the queue, in another tab, does not name its unit.
    if (submission.unit === undefined) this.isStale = true;
    else this.update({ own: new Map(this.state.own).set(submission.unit, revisionOf(submission)) });
  }

  protected refused({ unit }: Submission): void {
    this.isStale = true;
    this.update({ own: new Map([...this.state.own].filter(([id]) => id !== unit)) });
  }

  protected async catchUp(): Promise<boolean> {
    if (!this.isStale) return false;
    await this.reload();
    return true;
  }
}
