import type { Project } from "../api/types";
import { counted } from "../text/numbers";

export interface SetupStep {
  page: string;
  title: string;
  /** What to do, or what has been done. */
  summary: string;
  done: boolean;
  optional?: boolean;
}

/** What comes before the start, in order. */
export function setupSteps({ counts }: Project): SetupStep[] {
  return [
    {
      page: "documents",
      title: "Add documents",
      done: counts.units > 0,
      summary: counts.units
        ? `${counted(counts.documents, "document")}, split into ${counted(counts.units, "unit")}.`
        : "Documents, spreadsheets or another tool’s export. You see how they are split before they are added.",
    },
    {
      page: "labels",
      title: "Define labels",
      done: counts.labels > 0,
      summary: counts.labels
        ? `${counted(counts.labels, "label")}. You can go on changing them after the start.`
        : "Paste your codebook as a list: moves, with their steps under them.",
    },
    {
      page: "members",
      title: "Invite people",
      optional: true,
      done: counts.members > 1,
      summary:
        counts.members > 1
          ? `${counted(counts.members, "member")}.`
          : "You can work alone. Measuring agreement takes a second annotator.",
    },
  ];
}
