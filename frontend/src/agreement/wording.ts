import type { Api, Estimate } from "../api/types";
import type { Option } from "../components/Options";
import { asSentence, formatEstimate, formatInterval } from "../overview/estimates";
import { listed } from "../text/lists";
import { counted, formatCount, formatShare } from "../text/numbers";

export const COEFFICIENTS = {
  cohen: "Cohen’s kappa",
  fleiss: "Fleiss’ kappa",
  alpha: "Krippendorff’s alpha",
};
export const BANDS = { krippendorff: "Krippendorff’s", landis_koch: "Landis and Koch’s" };
export const BASES = { reference: "Reference sample", double_coded: "All double-coded units" };

export type Coefficient = keyof typeof COEFFICIENTS;

export const VERDICTS = [
  { verdict: "reliable", name: "Reliable", tone: "success", one: "is", many: "are" },
  { verdict: "tentative", name: "Tentative", tone: "warning", one: "is", many: "are" },
  { verdict: "unreliable", name: "Not reliable", tone: "error", one: "is", many: "are" },
  { verdict: "unknown", name: "Too little data", tone: "neutral", one: "has", many: "have" },
] as const;

export function optionsOf<Value extends string>(names: Record<Value, string>): Option<Value>[] {
  return (Object.keys(names) as Value[]).map((value) => ({ value, label: names[value] }));
}

export function verdictName(verdict: Api["Verdict"]): string {
  return VERDICTS.find((each) => each.verdict === verdict)?.name ?? verdict;
}

export function hasSteps({ labels }: Api["Agreement"]): boolean {
  return labels.some(({ parent }) => parent !== null);
}

/** "Of 9 labels, 5 are reliable, 1 is tentative and 3 have too little data." */
export function describeVerdicts(agreement: Api["Agreement"]): string {
  const { labels, scale } = agreement;
  const only =
    labels.length === 1 && VERDICTS.find(({ verdict }) => verdict === labels[0]?.verdict);
  if (only) return `The only label ${only.one} ${only.name.toLowerCase()}.`;
  const parts = VERDICTS.flatMap(({ verdict, name, one, many }) => {
    const count = labels.filter((label) => label.verdict === verdict).length;
    return count ? `${count} ${count === 1 ? one : many} ${name.toLowerCase()}` : [];
  });
  const all = hasSteps(agreement)
    ? `${labels.length} moves and steps`
    : counted(labels.length, scale ? "point" : "label");
  const whole = scale && VERDICTS.find(({ verdict }) => verdict === agreement.verdict);
  const lead = whole ? `The scale ${whole.one} ${whole.name.toLowerCase()}. ` : "";
  return `${lead}Of ${all}${scale ? ", each taken alone" : ""}, ${listed(parts)}.`;
}

export function describeBasis({ basis, units, annotators, coverage }: Api["Agreement"]): string {
  const compared = `${counted(units, "double-coded unit")} by ${counted(annotators, "annotator")}`;
  if (basis === "double_coded") {
    return `From ${compared}. Unless they are the whole corpus, they need not be typical of it.`;
  }
  return coverage !== null && coverage < 1
    ? `From ${compared} in the reference sample, which so far stands for ${formatShare(coverage)} of the corpus.`
    : `From ${compared} in the reference sample, which is drawn at random.`;
}

export function describePooling({ fine }: Api["Agreement"]): string {
  return fine.distance === "masi"
    ? "With several labels at once, the kappas are pooled over the labels."
    : "";
}

/** The whole of an estimate in one line, for tooltips and screen readers. */
export function spoken(estimate: Estimate): string {
  const reason = estimate.reason ? `. ${asSentence(estimate.reason)}` : "";
  if (estimate.value === null) return `undefined${reason}`;
  const interval = `95% interval ${formatInterval(estimate)}`;
  return `${formatEstimate(estimate)}, ${interval}, n = ${formatCount(estimate.n)}${reason}`;
}

export function roundName(number: number, name: string): string {
  return name ? `${number}, ${name}` : String(number);
}
