import { api, unwrap } from "../../api/client";
import type { Api, Project, User } from "../../api/types";
import { type Assignment, type OwnAnswer, taskKey } from "../task";
import { Desk, revisionOf } from "./desk";
import type { Submission } from "./outbox";

const LOADED_AHEAD = 8;
const MOST_HELD = 20;
const REMEMBERED = 200;

export interface QueueState {
  /** The units to answer; the first is on screen unless the annotator has gone back. */
  hand: Assignment[];
  /** Newest first. */
  history: OwnAnswer[];
  stepsBack: number;
  /** An answer that was picked from the list of earlier ones. */
  revisited: OwnAnswer | null;
  waiting: Api["Hand"]["waiting"];
}

export class QueueDesk extends Desk<QueueState> {
  private handIsStale = true;
  private historyIsStale = true;

  constructor(project: Project, user: User) {
    super(project, user, { hand: [], history: [], stepsBack: 0, revisited: null, waiting: null });
  }

  /** The answer that is being looked at again, if any. */
  get earlier(): OwnAnswer | undefined {
    const { revisited, history, stepsBack } = this.state;
    return revisited ?? history[stepsBack - 1];
  }

  submit(assignment: Assignment, reply: Omit<Submission, "id">): void {
    const { earlier } = this;
    this.post(
      { ...reply, assignment: assignment.id },
      earlier ?? assignment.second_look ?? undefined,
    );
    if (earlier) this.step(-1);
  }

  step(backwards: number): void {
    const { history, stepsBack, revisited } = this.state;
    const steps = Math.min(Math.max(stepsBack + backwards, 0), history.length);
    this.update(revisited ? { revisited: null } : { stepsBack: steps });
  }

  refresh(): void {
    this.handIsStale = true;
    this.update({ waiting: null });
    void this.sync();
  }

  revisit(stored: OwnAnswer): void {
    const unsent = this.state.history.find((own) => own.assignment.id === stored.assignment.id);
    const revisited = unsent && unsent.revision > stored.revision ? unsent : stored;
    this.update({ revisited, stepsBack: 0 });
  }

  protected get hold(): number {
    // The server still counts the units of the later unsent answers as held.
    return Math.min(LOADED_AHEAD + this.outbox.pending.length - 1, MOST_HELD);
  }

  protected apply(submission: Submission): void {
    const { hand, history, stepsBack, revisited } = this.state;
    const meant = ({ id, unit, question }: Assignment) =>
      id === submission.assignment || (unit === submission.unit && question === null);
    const revised = (own: OwnAnswer) =>
      meant(own.assignment) ? { assignment: own.assignment, ...revisionOf(submission) } : own;
    const inPlace = stepsBack > 0 && this.earlier?.assignment.id === submission.assignment;
    const first = hand
      .filter((assignment) => meant(assignment) && !inPlace)
      .map((assignment) => ({ assignment, ...revisionOf(submission) }));
    // An answer that was sent back is in the history already, and moves to its front.
    const rest = first.length ? history.filter((own) => !meant(own.assignment)) : history;
    this.handIsStale = true;
    this.update({
      hand: hand.filter((assignment) => !meant(assignment)),
      history: [...first, ...rest.map(revised)].slice(0, REMEMBERED),
      stepsBack: stepsBack && stepsBack + first.length,
      revisited: revisited && revised(revisited),
    });
  }

  protected refused({ assignment }: Submission): void {
    this.handIsStale = this.historyIsStale = true;
    const history = this.state.history.filter((own) => own.assignment.id !== assignment);
    this.update({ history, stepsBack: 0 });
  }

  protected async catchUp(): Promise<boolean> {
    if (this.handIsStale) {
      const request = { ...this.request(), body: { hold: LOADED_AHEAD, member: this.member } };
      this.receive(await unwrap(api.POST("/api/projects/{project_id}/queue", request)));
    } else if (this.historyIsStale) {
      const stored = await unwrap(
        api.GET("/api/projects/{project_id}/annotations", this.request()),
      );
      const known = new Set(this.state.history.map((own) => own.assignment.id));
      const others = stored.filter((own) => !known.has(own.assignment.id));
      this.historyIsStale = false;
      this.update({ history: [...this.state.history, ...others] });
    } else {
      // The practice set ends on its own page, which has its result to show first.
      if (this.state.hand.length === 0 && this.state.waiting !== "practice") {
        this.handIsStale = true;
        this.syncSoon();
      }
      return false;
    }
    return true;
  }

  protected override receive(received: Api["Hand"]): void {
    const unsent = new Set(this.outbox.pending.map(({ assignment }) => assignment));
    // A stored answer that has been sent back since is not yet the second look.
    const done = this.state.history.filter(
      ({ assignment, revision }) => revision > (assignment.second_look?.revision ?? 0),
    );
    const answered = new Set(done.map((own) => taskKey(own.assignment)));
    const fresh = received.assignments.filter(
      (a) => !unsent.has(a.id) && !answered.has(taskKey(a)),
    );
    const held = new Map(fresh.map((assignment) => [taskKey(assignment), assignment]));
    // The unit on screen is never swapped under the annotator's fingers.
    const kept = this.state.hand.flatMap((old, place) =>
      place === 0 ? [old] : (held.get(taskKey(old)) ?? []),
    );
    for (const assignment of kept) held.delete(taskKey(assignment));
    const [shown, behind] = [kept.slice(0, 1), [...kept.slice(1), ...held.values()]];
    behind.sort((a, b) => Number(b.second_look !== null) - Number(a.second_look !== null));
    this.handIsStale = false;
    this.update({ hand: [...shown, ...behind], waiting: received.waiting });
    super.receive(received);
  }
}
