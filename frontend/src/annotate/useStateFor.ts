import { useState } from "react";

/**
 * State that starts anew when `key` changes. Remounting for each unit would do the same, but would
 * also rebuild the label tree and the document around it.
 */
export function useStateFor<Value>(key: string, initial: () => Value) {
  const [held, setHeld] = useState(() => ({ key, value: initial() }));
  const current = held.key === key ? held : { key, value: initial() };
  if (current !== held) setHeld(current);
  return [current.value, (value: Value) => setHeld({ key, value })] as const;
}
