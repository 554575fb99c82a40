import { noticeSignOut, queryClient, SESSION_KEY } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import { ApiError } from "../api/errors";
import type { Api, Project, User } from "../api/types";
import { Outbox, type Submission } from "./outbox";

export type Assignment = Api["Assignment"];
export type OwnAnswer = Api["OwnAnswer"];
export type Decision = Pick<Submission, "answer" | "skipped" | "seconds" | "schema_version">;

const LOADED_AHEAD = 5;
const MOST_HELD = 20;
const RETRY_MS = 3000;

export interface DeskState {
  /** The units to answer; the first is on screen unless the annotator has gone back. */
  hand: Assignment[];
  /** Newest first. */
  history: OwnAnswer[];
  stepsBack: number;
  /** How many units were finished since the page opened. */
  finished: number;
  unsaved: number;
  waiting: Api["Hand"]["waiting"];
  schemaVersion: number | null;
  /** Why the server cannot be reached for now. */
  trouble: Error | null;
  /** What became of an answer that was not counted. */
  notice: string | null;
}

/** The annotator's work in this tab. It moves on at once, and saves in order behind them. */
export class Desk {
  private state: DeskState;
  private readonly outbox: Outbox;
  private readonly listeners = new Set<() => void>();
  private readonly project: number;
  private readonly user: number;
  private busy = false;
  private historyIsStale = true;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(project: Project, user: User) {
    this.project = project.id;
    this.user = user.id;
    // With the start in it, a new install at the same address never gets an old one's answers.
    this.outbox = new Outbox(`${user.id}:${project.id}:${project.started_at ?? ""}`);
    this.state = {
      hand: [],
      history: [],
      stepsBack: 0,
      finished: 0,
      unsaved: this.outbox.pending.length,
      waiting: null,
      schemaVersion: null,
      trouble: null,
      notice: null,
    };
  }

  readonly getState = () => this.state;

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    void this.sync();
    return () => this.listeners.delete(listener);
  };

  submit(assignment: Assignment, decision: Decision): void {
    const { hand, history, stepsBack, finished } = this.state;
    const earlier = history.find((own) => own.assignment.id === assignment.id);
    const base = earlier?.revision ?? 0;
    const { answer = {}, skipped = false } = decision;
    const own = { assignment, revision: base + 1, answer, skipped };
    this.outbox.add({ ...decision, assignment: assignment.id, base_revision: base });
    this.update({
      hand: hand.filter(({ id }) => id !== assignment.id),
      history: earlier ? history.map((old) => (old === earlier ? own : old)) : [own, ...history],
      stepsBack: Math.max(stepsBack - 1, 0),
      finished: finished + Number(!skipped) - Number(earlier?.skipped === false),
    });
    void this.sync();
  }

  step(backwards: number): void {
    const { history, stepsBack } = this.state;
    this.update({ stepsBack: Math.min(Math.max(stepsBack + backwards, 0), history.length) });
  }

  dismissNotice(): void {
    this.update({ notice: null });
  }

  /** Sends the outbox, which also brings the next units. Only one request is under way at a time. */
  async sync(): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    clearTimeout(this.timer);
    try {
      if (this.outbox.pending.length === 0) await this.claim();
      for (;;) {
        const [oldest] = this.outbox.pending;
        if (oldest) await this.send(oldest);
        else if (this.historyIsStale) await this.loadHistory();
        else break;
      }
    } catch (error) {
      noticeSignOut(error);
      this.update({ trouble: error as Error });
    }
    this.busy = false;
    const { hand, trouble } = this.state;
    if (trouble || hand.length === 0) {
      this.timer = setTimeout(() => this.listeners.size && void this.sync(), RETRY_MS);
    }
  }

  private async claim(): Promise<void> {
    const request = { ...inProject(this.project), body: { hold: LOADED_AHEAD } };
    this.receive(await unwrap(api.POST("/api/projects/{project_id}/queue", request)));
  }

  private async send(submission: Submission): Promise<void> {
    // The server still counts the units of the later unsent answers as held.
    const hold = Math.min(LOADED_AHEAD + this.outbox.pending.length - 1, MOST_HELD);
    const request = { ...inProject(this.project), body: { ...submission, hold } };
    try {
      const saved = await unwrap(api.POST("/api/projects/{project_id}/annotations", request));
      this.outbox.removeOldest();
      if (!saved.counted) {
        this.update({
          notice: "That unit has its annotators already, so your answer is kept but not used.",
        });
      }
      this.receive(saved.queue);
    } catch (error) {
      if (!(error instanceof ApiError && (await this.isFinal(error)))) throw error;
      this.outbox.removeOldest();
      this.historyIsStale = true;
      this.update({
        history: this.state.history.filter((own) => own.assignment.id !== submission.assignment),
        stepsBack: 0,
        notice:
          error.status === 409
            ? "You had already answered that unit in another tab. That answer stands."
            : `An answer could not be saved. ${error.message}`,
      });
      await this.claim();
    }
  }

  /** Most trouble passes, such as an outage or another person's sign-in in this browser. */
  private async isFinal(error: ApiError): Promise<boolean> {
    if (error.code !== "no_assignment") return [400, 409].includes(error.status);
    const { user } = await unwrap(api.GET("/api/session"));
    if (user?.id !== this.user) await queryClient.invalidateQueries({ queryKey: SESSION_KEY });
    return user?.id === this.user;
  }

  private async loadHistory(): Promise<void> {
    const request = inProject(this.project);
    const stored = await unwrap(api.GET("/api/projects/{project_id}/annotations", request));
    const known = new Set(this.state.history.map((own) => own.assignment.id));
    const others = stored.filter((own) => !known.has(own.assignment.id));
    this.historyIsStale = false;
    this.update({ history: [...this.state.history, ...others] });
  }

  private receive({ assignments, waiting, schema_version }: Api["Hand"]): void {
    // By unit, since a claim that lapsed may come back as a new assignment.
    const unsent = new Set(this.outbox.pending.map(({ assignment }) => assignment));
    const answered = new Set(this.state.history.map((own) => own.assignment.unit));
    const fresh = assignments.filter(({ id, unit }) => !unsent.has(id) && !answered.has(unit));
    const held = new Map(fresh.map((assignment) => [assignment.unit, assignment]));
    // The unit on screen is never swapped under the annotator's fingers.
    const kept = this.state.hand.flatMap((old, place) =>
      place === 0 ? [old] : (held.get(old.unit) ?? []),
    );
    for (const { unit } of kept) held.delete(unit);
    const hand = [...kept, ...held.values()];
    this.update({ hand, waiting, schemaVersion: schema_version, trouble: null });
  }

  private update(changes: Partial<DeskState>): void {
    this.state = { ...this.state, ...changes, unsaved: this.outbox.pending.length };
    for (const listener of this.listeners) listener();
  }
}
