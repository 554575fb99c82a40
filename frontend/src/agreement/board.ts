import type { Api, Estimate, Project } from "../api/types";
import type { Scope } from "./address";
import type { UnitsQuery } from "./requests";
import type { BANDS, Coefficient } from "./wording";

export type LabelFigures = Api["LabelFigures"];

/** The units behind one figure. */
export interface Behind {
  title: string;
  /** How they are narrowed, beyond the page's filters. */
  query?: UnitsQuery;
  figures?: [name: string, estimate: Estimate][];
  note?: string;
}

/** What every part of the dashboard is given. */
export interface Board {
  project: Project;
  agreement: Api["Agreement"];
  scope: Scope;
  coefficient: Coefficient;
  bands: keyof typeof BANDS;
  /** The layer and the filters in words, for charts that leave the page. */
  filters: string[];
  showUnits: (behind: Behind) => void;
  showLabel: (label: LabelFigures) => void;
}

export function behindLabel({ id, path, disagreements }: LabelFigures): Behind {
  return { title: path, query: { label: id, which: disagreements ? "disagreed" : "given" } };
}

export function labelOf({ agreement }: Board, id: number | undefined) {
  return agreement.labels.find((label) => label.id === id);
}
