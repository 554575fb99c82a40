import { noticeSignOut, queryClient, SESSION_KEY } from "../../api/cache";
import { api, inProject, unwrap } from "../../api/client";
import { ApiError } from "../../api/errors";
import type { Api, Project, User } from "../../api/types";
import type { Revision } from "../task";
import { Drafts } from "./drafts";
import { Outbox, type Submission } from "./outbox";

const RETRY_MS = 3000;
/** A request that hangs would hold up every answer behind it. Sending it again does no harm. */
const PATIENCE_MS = 20_000;

export interface DeskState {
  unsaved: number;
  /** How many units were finished since the page opened. */
  finished: number;
  /** The newest versions that the server has reported. */
  versions: Pick<Api["Hand"], "schema_version" | "guideline_version"> | null;
  /** Why the server cannot be reached for now. */
  trouble: Error | null;
  /** What became of an answer that was not counted. */
  notice: string | null;
}

/** The annotator's work in this tab. It moves on at once, and saves in order behind them. */
export abstract class Desk<Own extends object> {
  readonly drafts: Drafts;
  protected state: Own & DeskState;
  protected readonly outbox: Outbox;
  protected readonly project: number;
  protected readonly member: number | undefined;
  private readonly listeners = new Set<() => void>();
  private busy = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(project: Project, user: User, own: Own) {
    this.project = project.id;
    this.member = project.member ?? undefined;
    this.outbox = new Outbox(user, project);
    this.drafts = new Drafts(user, project);
    const unsaved = this.outbox.pending.length;
    this.state = { ...own, unsaved, finished: 0, versions: null, trouble: null, notice: null };
  }

  /** How many assignments to hold after a save. */
  protected abstract get hold(): number;
  /** Shows an answer as given, whether in this tab or in another. */
  protected abstract apply(submission: Submission): void;
  /** Forgets an answer that the server will never take. */
  protected abstract refused(submission: Submission): void;
  /** With the outbox empty: loads one thing that is missing, or returns false. */
  protected abstract catchUp(): Promise<boolean>;

  readonly getState = () => this.state;

  readonly subscribe = (listener: () => void) => {
    const sync = () => void this.sync();
    const unwatch = this.outbox.shelf.watch((submission) => {
      this.apply(submission);
      this.syncSoon();
    });
    this.listeners.add(listener);
    addEventListener("online", sync);
    sync();
    return () => {
      this.listeners.delete(listener);
      removeEventListener("online", sync);
      unwatch();
    };
  };

  dismissNotice(): void {
    this.update({ notice: null });
  }

  /** Only one request is under way at a time. */
  async sync(): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    clearTimeout(this.timer);
    try {
      for (;;) {
        const [oldest] = this.outbox.pending;
        if (oldest) await this.send(oldest);
        else if (!(await this.catchUp()) && this.outbox.pending.length === 0) break;
      }
      this.update({ trouble: null });
    } catch (error) {
      noticeSignOut(error);
      if (error instanceof ApiError && error.code === "other_user") {
        void queryClient.invalidateQueries({ queryKey: SESSION_KEY });
      }
      this.update({ trouble: error as Error });
      this.syncSoon();
    }
    this.busy = false;
  }

  protected syncSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (this.listeners.size) void this.sync();
    }, RETRY_MS);
  }

  protected post(answer: Omit<Submission, "id">, earlier: Revision | undefined): void {
    const base_revision = earlier?.revision ?? 0;
    this.apply(this.outbox.add({ ...answer, base_revision, member: this.member }));
    const change = Number(!answer.skipped) - Number(earlier?.skipped === false);
    this.update({ finished: this.state.finished + change });
    // The next unit is painted first.
    setTimeout(() => void this.sync());
  }

  protected receive({ schema_version, guideline_version }: Api["Hand"]): void {
    this.update({ versions: { schema_version, guideline_version }, trouble: null });
  }

  protected request() {
    return { ...inProject(this.project), signal: AbortSignal.timeout(PATIENCE_MS) };
  }

  protected update(changes: Partial<Own> | Partial<DeskState>): void {
    this.state = { ...this.state, ...changes, unsaved: this.outbox.pending.length };
    for (const listener of this.listeners) listener();
  }

  private async send(submission: Submission): Promise<void> {
    const request = { ...this.request(), body: { ...submission, hold: this.hold } };
    try {
      const saved = await unwrap(api.POST("/api/projects/{project_id}/annotations", request));
      this.outbox.remove(submission);
      if (!saved.counted) {
        const notice = "That unit has its annotators already, so your answer is kept but not used.";
        this.update({ notice });
      }
      this.receive(saved.queue);
    } catch (error) {
      if (!(error instanceof ApiError && isFinal(error))) throw error;
      this.outbox.remove(submission);
      this.refused(submission);
      this.update({
        notice:
          error.status === 409
            ? "You had already answered that unit somewhere else. That answer stands."
            : `An answer could not be saved. ${error.message}`,
      });
    }
  }
}

/** Most trouble passes, such as an outage or another person's sign-in in this browser. */
function isFinal({ code }: ApiError): boolean {
  return ["no_assignment", "invalid", "conflict", "too_large"].includes(code);
}

export function revisionOf(submission: Submission): Revision {
  const {
    answer = {},
    skipped = false,
    skip_reason = "",
    flagged = false,
    comment = "",
  } = submission;
  const revision = (submission.base_revision ?? 0) + 1;
  return { revision, answer, skipped, skip_reason, flagged, comment };
}
