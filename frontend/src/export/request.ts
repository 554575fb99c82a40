import type { operations } from "../api/schema";
import type { Api } from "../api/types";
import { EXCHANGE, isTable } from "./formats";

export type ExportRequest = Required<NonNullable<operations["export"]["parameters"]["query"]>>;

export const FIRST_CHOICES = {
  shape: EXCHANGE,
  fileType: "xlsx",
  labels: "final" as ExportRequest["labels"],
  answeredOnly: false,
  autoCodes: true,
  suggestions: false,
  pseudonyms: false,
};
export type Choices = typeof FIRST_CHOICES;

export interface ChoiceProps {
  choices: Choices;
  onChange: (changed: Partial<Choices>) => void;
}

/** A choice that does not apply is kept for later, but not sent. */
export function requestFor(choices: Choices, summary: Api["ExportSummary"]): ExportRequest {
  const { shape, labels } = choices;
  return {
    format: (isTable(shape) ? choices.fileType + shape : shape) as ExportRequest["format"],
    labels,
    answered_only: choices.answeredOnly && !isAlwaysAnsweredOnly(choices),
    auto_codes: choices.autoCodes && labels === "final" && summary.auto_coded > 0,
    suggestions: choices.suggestions && shape === EXCHANGE,
    pseudonyms: choices.pseudonyms && labels === "annotators",
  };
}

export function isAlwaysAnsweredOnly({ shape, labels }: Choices): boolean {
  return shape === "huggingface" || (isTable(shape) && labels === "annotators");
}

export function searchOf(request: ExportRequest): string {
  const pairs = Object.entries(request).map(([key, value]) => [key, String(value)]);
  return new URLSearchParams(pairs).toString();
}
