import type { Api } from "../api/types";

export type Submission = Api["SubmissionRequest"];

/**
 * Answers that the server has not acknowledged, oldest first. Each has a key of its own in
 * localStorage, so they outlive a reload and two tabs never overwrite each other's.
 */
export class Outbox {
  private readonly prefix: string;
  private entries: { key: string; submission: Submission }[] = [];
  private lastStamp = 0;

  constructor(owner: string) {
    this.prefix = `movestep:outbox:${owner}:`;
    this.withStorage((storage) => {
      this.entries = Object.keys(storage)
        .filter((key) => key.startsWith(this.prefix))
        .sort()
        .map((key) => ({ key, submission: JSON.parse(storage.getItem(key) ?? "") as Submission }));
    });
  }

  get pending(): Submission[] {
    return this.entries.map(({ submission }) => submission);
  }

  add(answer: Omit<Submission, "id">): void {
    const submission = { ...answer, id: randomId() };
    this.lastStamp = Math.max(Date.now(), this.lastStamp + 1);
    const key = `${this.prefix}${this.lastStamp}:${submission.id}`;
    this.entries.push({ key, submission });
    this.withStorage((storage) => storage.setItem(key, JSON.stringify(submission)));
  }

  removeOldest(): void {
    const oldest = this.entries.shift();
    if (oldest) this.withStorage((storage) => storage.removeItem(oldest.key));
  }

  private withStorage(action: (storage: Storage) => void): void {
    try {
      action(localStorage);
    } catch {
      // Storage is full or switched off. The answers wait in memory, and leaving the page warns.
    }
  }
}

/** `crypto.randomUUID` is missing on a LAN address without HTTPS. */
function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
