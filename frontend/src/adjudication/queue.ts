import { noticeSignOut } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Api } from "../api/types";
import type { Outbox } from "./outbox";

const LOADED = 5;
/** The API takes 500 ids to skip. Units that were passed over before these come round again. */
const MOST_SKIPPED = 500;

export interface View {
  cause?: Api["Causes"];
  label?: number;
  unit?: number;
}

export interface QueueState {
  /** The unit on screen comes first, and stays as it was loaded. */
  ahead: Api["ReviewUnit"][];
  passed: number[];
  latest?: Api["ReviewQueue"];
  loading: boolean;
  error: Error | null;
}

/** Keeps the next few units of one tab loaded, and the counts fresh. */
export class ReviewQueue {
  private readonly projectId: number;
  private readonly view: View;
  private readonly outbox: Outbox;
  private readonly listeners = new Set<() => void>();
  private state: QueueState = { ahead: [], passed: [], loading: true, error: null };
  private wanted = 0;

  constructor(projectId: number, view: View, outbox: Outbox) {
    this.projectId = projectId;
    this.view = view;
    this.outbox = outbox;
  }

  getState = () => this.state;

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  leave(unit: number, how: "decided" | "passed"): void {
    const passed = this.state.passed.filter((id) => id !== unit);
    this.set({
      ahead: this.state.ahead.filter(({ id }) => id !== unit),
      passed: how === "passed" ? [...passed, unit] : passed,
    });
    void this.fill();
  }

  returnToPassed = () => {
    this.set({ passed: [] });
    void this.fill();
  };

  /** One request at a time: calls that come meanwhile are served by one more. */
  fill = async () => {
    if (this.wanted++ > 0) return;
    this.set({ loading: true });
    try {
      for (let served = 0; served < this.wanted;) {
        served = this.wanted;
        const latest = await this.load();
        const known = new Set(this.taken());
        const fresh = latest.units.filter(({ id }) => !known.has(id));
        this.set({ latest, ahead: [...this.state.ahead, ...fresh], error: null });
      }
    } catch (error) {
      noticeSignOut(error);
      this.set({ error: error as Error });
    }
    this.wanted = 0;
    this.set({ loading: false });
  };

  private load() {
    const { cause, label, unit } = this.view;
    // Loading a unit counts as seeing its answers, which a visit to one unit has not asked for.
    const limit = unit ? 0 : LOADED - this.state.ahead.length;
    const params = {
      ...inProject(this.projectId).params,
      query: { cause, label, limit, skip: this.taken() },
    };
    return unwrap(api.GET("/api/projects/{project_id}/adjudication", { params }));
  }

  private taken(): number[] {
    const { passed, ahead } = this.state;
    const unsaved = this.outbox.getState().map(({ unit }) => unit);
    return [...passed, ...unsaved, ...ahead.map(({ id }) => id)].slice(-MOST_SKIPPED);
  }

  private set(changes: Partial<QueueState>): void {
    this.state = { ...this.state, ...changes };
    for (const listener of this.listeners) listener();
  }
}
