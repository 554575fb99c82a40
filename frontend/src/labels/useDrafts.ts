import type { Label } from "../api/types";
import { useStoredState } from "../components/useStoredState";

export type Draft = Partial<Pick<Label, "name" | "definition" | "examples" | "edge_cases">>;
export type Drafts = ReturnType<typeof useDrafts>;

/** What has been typed about each label, for as long as the server has not confirmed it. */
export function useDrafts(storageKey: string) {
  const [drafts, update] = useStoredState<Record<number, Draft | undefined>>(storageKey, {});
  return {
    of: (id: number) => drafts[id],
    type: (id: number, typed: Draft) =>
      update((all) => ({ ...all, [id]: { ...all[id], ...typed } })),
    /** Keeps the fields in which typing has gone on since. */
    forget: (id: number, settled: Draft) =>
      update((all) => {
        const rest = Object.entries(all[id] ?? {}).filter(
          ([field, text]) => text !== settled[field as keyof Draft],
        );
        return { ...all, [id]: rest.length > 0 ? Object.fromEntries(rest) : undefined };
      }),
  };
}
