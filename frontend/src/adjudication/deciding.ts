import { type KeyActions, useKeys } from "../annotate/useKeys";
import type { Api, Schema } from "../api/types";
import type { Decision } from "./decision";
import type { Mark } from "./points";

/** What each part of the screen that can change the decision is given. */
export interface Deciding {
  schema: Schema;
  unit: Api["ReviewUnit"];
  decision: Decision;
  /** `about` gets its definition shown. */
  onChange: (decision: Decision, about?: Mark) => void;
}

/** Letters work in either case. What is typed into the label filter is left to it. */
export function useReviewKeys(actions: KeyActions): void {
  const lower = Object.entries(actions).map(([key, run]) => [key.toLowerCase(), run] as const);
  useKeys((target) =>
    target.closest(".picker") ? {} : { ...Object.fromEntries(lower), ...actions },
  );
}
