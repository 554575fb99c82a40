import type { Api } from "../api/types";
import type { Tone } from "../components/Notice";
import type { Option } from "../components/Options";
import { counted, formatCount } from "../text/numbers";

export const STATES: Option<Api["SelectionState"]>[] = [
  { value: "unanswered", label: "Unanswered", hint: "no complete answer" },
  { value: "queued", label: "In the queue" },
  { value: "answered", label: "Answered" },
  { value: "partial", label: "Partly answered" },
  { value: "skipped", label: "Skipped" },
  { value: "flagged", label: "Flagged as unsure" },
  { value: "commented", label: "With a comment" },
  { value: "differing", label: "Answers differ" },
  { value: "resolved", label: "Resolved" },
  { value: "auto_coded", label: "Auto-coded", hint: "by a model, with no full answer" },
  { value: "overruled", label: "Auto-code overruled", hint: "by a check" },
];

export const REVIEWERS_STATES: Api["SelectionState"][] = [
  "differing",
  "resolved",
  "auto_coded",
  "overruled",
];

export const ORDERS: Option<Api["Order"]>[] = [
  { value: "reading", label: "As in the documents" },
  { value: "recent", label: "Latest answers first" },
  { value: "least_confident", label: "Least confident first" },
  { value: "most_confident", label: "Most confident first" },
];

export const UNIT_STATES: Record<Api["UnitState"], { name: string; tone: Tone }> = {
  withheld: { name: "Withheld", tone: "warning" },
  answered: { name: "Answered", tone: "success" },
  partial: { name: "Partly answered", tone: "info" },
  skipped: { name: "Skipped", tone: "warning" },
  queued: { name: "In the queue", tone: "info" },
  unanswered: { name: "Unanswered", tone: "neutral" },
};

export const AUTO_CODED = { name: "Auto-coded", tone: "neutral" } as const;

function leftOut(units: number, one: string, several: string): string {
  if (units === 0) return "";
  return ` Left out ${formatCount(units)} that ${units === 1 ? one : several}.`;
}

export function labelledInWords({ labelled, reserved, taken }: Api["Labelled"]): string {
  return (
    (labelled ? `Labelled ${counted(labelled, "unit")}.` : "Nothing was labelled.") +
    leftOut(reserved, "is kept for the reference sample", "are kept for the reference sample") +
    leftOut(
      taken,
      "is already answered or with an annotator",
      "are already answered or with an annotator",
    )
  );
}

export function sentInWords({ queued, taken }: Api["Sent"]): string {
  return (
    (queued ? `Sent ${counted(queued, "unit")} to the queue.` : "Nothing was sent.") +
    leftOut(taken, "was queued before or is answered", "were queued before or are answered")
  );
}

export function knownInWords(result: Api["KnownAdded"], use: Api["Use"], selected: number): string {
  const { added, suitable } = result;
  const drawn = added < suitable ? `, drawn at random from ${formatCount(suitable)}` : "";
  return (
    `Added ${counted(added, `${use} unit`)}${drawn}.` +
    leftOut(Math.max(selected - suitable, 0), "cannot be used", "cannot be used")
  );
}

export function designInWords(sample: Api["DocumentSample"]): string {
  const { size, population, units, field, equal, seed } = sample;
  const method = field
    ? `stratified by “${field}” with ${equal ? "equal" : "proportional"} allocation`
    : "simple random";
  const drawn = `${formatCount(size)} of ${counted(population, "document")}`;
  return `${drawn} (${counted(units, "unit")}), ${method}, seed ${seed}`;
}
