import { useEffect, useState } from "react";

import type { Api } from "../api/types";

export type Draft = Required<Api["NewGuidelineRequest"]>;

function read(key: string): Draft | null {
  return JSON.parse(localStorage.getItem(key) ?? "null") as Draft | null;
}

/** Outlasts a closed browser, since it may be hours of writing. All tabs show the same draft. */
export function useDraft(key: string) {
  const [draft, setDraft] = useState(() => read(key));
  useEffect(() => {
    const follow = (event: StorageEvent) => event.key === key && setDraft(read(key));
    addEventListener("storage", follow);
    return () => removeEventListener("storage", follow);
  }, [key]);

  function store(next: Draft | null) {
    setDraft(next);
    if (next) localStorage.setItem(key, JSON.stringify(next));
    else localStorage.removeItem(key);
  }
  return [draft, store] as const;
}
