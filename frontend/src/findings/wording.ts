import type { Api, Estimate } from "../api/types";
import { counted, formatCount } from "../text/numbers";

export type Result = Api["FindingsResult"];

export const UNCORRECTED =
  "Uncorrected: a plain count of the final labels, and of the model’s best guess where there are none.";

/** A second decimal keeps a rare label from reading as absent. */
function percentage(share: number): string {
  const size = Math.abs(100 * share);
  return size.toFixed(size >= 0.005 && size < 0.1 ? 2 : 1);
}

export function formatPercent(share: number): string {
  return `${percentage(share)}%`;
}

/** A difference between two shares, in percentage points. */
export function formatPoints(difference: number): string {
  const size = percentage(difference);
  return Number(size) === 0 ? size : `${difference < 0 ? "−" : "+"}${size}`;
}

export function leavesOutZero({ low, high }: Estimate): boolean {
  return low !== null && high !== null && (low > 0 || high < 0);
}

/** People have answered every unit, so nothing is estimated. */
export function isExact({ value, low, high }: Estimate): boolean {
  return value !== null && low === high;
}

export function isCensus({ labels }: Result): boolean {
  return labels.every(({ prevalence }) => isExact(prevalence));
}

export function describeBasis(result: Result): string {
  const { units, documents, answered, sample } = result;
  const corpus = `${counted(units, "unit")} in ${counted(documents, "document")}`;
  return isCensus(result)
    ? `All ${corpus} have answers, so these shares are counted and not estimated.`
    : `Shares of ${corpus}. Of the ${formatCount(answered)} with answers, ${formatCount(sample)} are the random reference sample, which corrects the model’s mistakes.`;
}

/** Nothing if the sample reaches the whole corpus, or if no figure rests on it. */
export function describeCoverage({ coverage, labels }: Result): string {
  const estimated = labels.some(({ prevalence: p }) => p.value !== null && !isExact(p));
  return coverage < 1 && estimated
    ? `The reference sample was drawn from ${formatPercent(Math.min(coverage, 0.999))} of the corpus, so the intervals allow for any answer in the rest. They narrow as annotators reach the newer documents.`
    : "";
}
