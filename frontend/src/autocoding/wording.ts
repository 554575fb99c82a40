import type { Api, Estimate } from "../api/types";
import { formatEstimate, formatInterval } from "../overview/estimates";
import { counted, formatCount } from "../text/numbers";

/** Three places, since two cannot tell whether 0.99 was met. Only a perfect score reads 1.000. */
export function formatPrecision(precision: number): string {
  return (precision < 1 ? Math.min(precision, 0.999) : 1).toFixed(3);
}

/** "0.90", "0.995". */
export function formatTarget(target: number): string {
  return target.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 6 });
}

/** "0.962 (0.931 to 0.980, n = 200)". */
export function precisionInWords(estimate: Estimate): string {
  if (estimate.value === null) return `undefined: ${estimate.reason ?? ""}`;
  const notes = [
    formatInterval(estimate, formatPrecision),
    `n\u00a0=\u00a0${formatCount(estimate.n)}`,
  ];
  return `${formatEstimate(estimate, formatPrecision)} (${notes.filter(Boolean).join(", ")})`;
}

/** What the lowest level of the schema is called. */
export function finest(hasSteps: boolean): "step" | "label" {
  return hasSteps ? "step" : "label";
}

export function guaranteeInWords(together: boolean, hasSteps: boolean): string {
  return together
    ? `one guarantee for all ${finest(hasSteps)}s taken together`
    : "a guarantee for each label";
}

export function mayFallShort(hasSteps: boolean): string {
  return `A single ${finest(hasSteps)} may fall short of the target.`;
}

type Tally = Pick<Api["Proof"], "right" | "wrong" | "size" | "allowed">;

/** "92 of 93 right; 1 error allowed", or "4 right and 0 wrong, of 93 cases; 1 error allowed". */
export function evidenceInWords({ right, wrong, size, allowed }: Tally): string {
  const tally =
    right + wrong === size
      ? `${formatCount(right)} of ${formatCount(size)} right`
      : `${formatCount(right)} right and ${formatCount(wrong)} wrong, of ${counted(size, "case")}`;
  return `${tally}; ${allowed ? counted(allowed, "error") : "no error"} allowed`;
}

/** A sure model's thresholds differ only from the third place on. */
export function formatThreshold(threshold: number): string {
  return threshold.toFixed(4);
}
