import { Shelf } from "../annotate/saving/storage";
import { noticeSignOut } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { ApiError } from "../api/errors";
import type { Api, Project, User } from "../api/types";

export interface Unsaved {
  unit: number;
  excerpt: string;
  body: Api["ResolutionRequest"];
  error?: ApiError;
}

/** Decisions on their way. Each stays in the browser until the server has it or it is discarded. */
export class Outbox {
  private readonly projectId: number;
  private readonly shelf: Shelf<Unsaved>;
  private readonly sending = new Map<number, Promise<void>>();
  private readonly listeners = new Set<() => void>();
  private entries: Unsaved[];

  constructor(user: User, project: Project) {
    this.projectId = project.id;
    this.shelf = new Shelf("decision", user, project);
    this.entries = this.shelf.keys().flatMap((key) => this.shelf.get(key) ?? []);
  }

  getState = () => this.entries;

  subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  send({ unit, excerpt, body }: Unsaved): void {
    const entry = { unit, excerpt, body };
    this.shelf.set(String(unit), entry);
    this.put(unit, entry);
    const call = api.PUT("/api/projects/{project_id}/units/{unit_id}/resolution", {
      ...inProject(this.projectId, { unit_id: unit }),
      body,
    });
    const sent = unwrap(call).then(
      () => this.discard(unit),
      (error: unknown) => {
        noticeSignOut(error);
        this.put(unit, { ...entry, error: error as ApiError });
      },
    );
    this.sending.set(unit, sent);
  }

  /** Sends what an earlier visit left, and what failed for a passing reason. Repeats are harmless. */
  resume(): void {
    for (const entry of this.entries) {
      if (entry.error?.isTemporary ?? !this.sending.has(entry.unit)) this.send(entry);
    }
  }

  /** Waits for the unit's save, and gives the decision if that failed. */
  async settled(unit: number): Promise<Unsaved | undefined> {
    await this.sending.get(unit);
    return this.entries.find((entry) => entry.unit === unit);
  }

  discard(unit: number): void {
    this.shelf.remove(String(unit));
    this.put(unit, undefined);
  }

  private put(unit: number, entry: Unsaved | undefined): void {
    this.entries = [
      ...this.entries.filter((each) => each.unit !== unit),
      ...(entry ? [entry] : []),
    ];
    for (const listener of this.listeners) listener();
  }
}
