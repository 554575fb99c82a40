import type { Api } from "../api/types";
import { counted, formatCount, formatScore } from "../text/numbers";

type People = Api["ModelledAnnotator"][];

export function nameOf(people: People, id: number | null): string {
  return people.find((person) => person.id === id)?.name ?? "A former annotator";
}

export function teacherName(people: People, id: number | null): string {
  return id === null ? "Final labels" : nameOf(people, id);
}

export function describeFlags(labels: Api["ComparedLabel"][]): string {
  const compared = labels.filter(({ standing }) => standing !== "undefined").length;
  const flagged = labels.filter(({ standing }) => standing === "flagged").length;
  if (compared === 0) return "No label has enough answers to be compared";
  if (flagged === 0) return "No label is flagged as read differently";
  return `${formatCount(flagged)} of ${counted(compared, "label")} ${flagged === 1 ? "is" : "are"} read differently`;
}

export function describeTest({ tested, shared }: Api["ComparisonResult"]): string {
  const units = counted(tested, "unit");
  return shared
    ? `Tested on ${units} that two or more of these annotators answered, each scored by models that never saw it.`
    : `Tested on ${units}, each scored by models that never saw it. Too few have answers from two people, so a drop may also mean that someone had harder units.`;
}

export function describeTeaching({ teaching, annotator, annotators }: Api["Teachers"]): string {
  const source = {
    final: "the final labels",
    annotator: `${nameOf(annotators, annotator)}’s answers alone`,
    hybrid: "the hybrid, which has a choice of answers for each label",
  };
  return `The model learns from ${source[teaching]}`;
}

export function describeChoice(choice: Api["TeacherChoice"], people: People): string {
  const { why, proposed, own, others } = choice;
  const scores =
    own === null || others === null
      ? ""
      : `: AUC ${formatScore(own)} on their own answers and ${formatScore(others)} on the others’`;
  return {
    best: `${nameOf(people, proposed)}’s model holds up best${scores}.`,
    read_differently: "People read it differently, so no one person’s reading is preferred.",
    too_few: "There are too few cases to tell whose model is better.",
    not_compared: "It was not in the last comparison.",
  }[why];
}
