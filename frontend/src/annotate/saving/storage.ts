import type { Project, User } from "../../api/types";

/** The part of localStorage that holds one kind of one user's work in one project. */
export class Shelf<Value> {
  private readonly prefix: string;
  /** What did not fit, or everything where storage is switched off. Leaving the page loses it. */
  private readonly overflow = new Map<string, Value>();

  constructor(kind: string, user: User, project: Project) {
    // With the start in it, a new install at the same address never gets an old one's answers.
    this.prefix = `movestep:${kind}:${user.id}:${project.id}:${project.started_at ?? ""}:`;
  }

  keys(): string[] {
    const stored = attempt(() => Object.keys(localStorage)) ?? [];
    const own = stored.filter((key) => key.startsWith(this.prefix));
    return [...own.map((key) => key.slice(this.prefix.length)), ...this.overflow.keys()].sort();
  }

  get(key: string): Value | undefined {
    return (
      this.overflow.get(key) ?? this.parse(attempt(() => localStorage.getItem(this.prefix + key)))
    );
  }

  set(key: string, value: Value): void {
    this.overflow.set(key, value);
    attempt(() => {
      localStorage.setItem(this.prefix + key, JSON.stringify(value));
      this.overflow.delete(key);
    });
  }

  remove(key: string): void {
    this.overflow.delete(key);
    attempt(() => localStorage.removeItem(this.prefix + key));
  }

  /** Tells of what another tab puts here. Returns the way to stop. */
  watch(onAdded: (value: Value) => void): () => void {
    const listener = ({ key, newValue }: StorageEvent) => {
      const value = key?.startsWith(this.prefix) ? this.parse(newValue) : undefined;
      if (value) onAdded(value);
    };
    addEventListener("storage", listener);
    return () => removeEventListener("storage", listener);
  }

  private parse(text: string | null | undefined): Value | undefined {
    return text ? attempt(() => JSON.parse(text) as Value) : undefined;
  }
}

export function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
