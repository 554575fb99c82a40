import { useState } from "react";

function read<Value>(key: string, initial: Value): Value {
  const stored = sessionStorage.getItem(key);
  return stored === null ? initial : (JSON.parse(stored) as Value);
}

/** State that outlasts a reload, a visit to another page and an expired sign-in, in this tab. */
export function useStoredState<Value>(key: string, initial: Value) {
  const [value, setValue] = useState(() => read(key, initial));
  // Goes through the storage, so that a save that ends after the page was left is recorded too.
  function update(change: (current: Value) => Value) {
    const next = change(read(key, initial));
    sessionStorage.setItem(key, JSON.stringify(next));
    setValue(next);
  }
  return [value, update] as const;
}
