import type { Api } from "../api/types";
import { listed } from "../text/lists";
import { counted, formatCount } from "../text/numbers";
import type { Import } from "./requests";

export function nameOf(source: Import): string {
  return listed(source.file_names, 2);
}

/** Such as "3 documents", for each kind of row that the import added. */
export function addedBy({
  documents,
  units,
  answers,
  suggestions,
}: Api["ImportSummary"]): string[] {
  return Object.entries({
    document: documents,
    unit: units,
    answer: answers,
    suggestion: suggestions,
  }).flatMap(([noun, count]) => (count ? counted(count, noun) : []));
}

export function describe(summary: Api["ImportSummary"]): string {
  const { known_documents, known_answers, blank, new_labels, new_layers, partial_answers } =
    summary;
  const added = addedBy(summary);
  if (new_layers.length) added.push(counted(new_layers.length, "new layer"));
  if (new_labels.length) added.push(counted(new_labels.length, "new label"));
  return [
    added.length ? `Added ${listed(added)}.` : "Nothing new was added.",
    partial_answers &&
      `Partial answers, which leave their units open: ${formatCount(partial_answers)}.`,
    known_documents && `The project had ${formatCount(known_documents)} of the documents already.`,
    known_answers &&
      `Left out ${counted(known_answers, "answer")} that the project had already. An import never replaces an answer.`,
    blank && `Left out ${counted(blank, "record")} without text.`,
  ]
    .filter(Boolean)
    .join(" ");
}
