import { useSyncExternalStore } from "react";

import { attempt } from "./saving/storage";

type Preference = "guidelines open" | "save at once";

const listeners = new Set<() => void>();
const values = new Map<Preference, boolean>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** One of an annotator's own switches, which this browser remembers. */
export function usePreference(name: Preference, user: number) {
  const key = `movestep:${name}:${user}`;
  const on = useSyncExternalStore(
    subscribe,
    () => attempt(() => localStorage.getItem(key) === "on") ?? values.get(name) ?? false,
  );
  function set(value: boolean) {
    values.set(name, value);
    attempt(() => localStorage.setItem(key, value ? "on" : "off"));
    for (const listener of listeners) listener();
  }
  return [on, set] as const;
}
