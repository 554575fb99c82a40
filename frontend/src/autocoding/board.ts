import type { Api, Label, Project, Schema } from "../api/types";
import { mainLayer } from "../labels/kinds";
import type { Plan } from "./requests";

/** What every part of the page is given. */
export interface Setting {
  project: Project;
  status: Api["AutoCoding"];
  /** Of the layer that is auto-coded. */
  labels: Label[];
  hasSteps: boolean;
  leads: boolean;
}

/** And what the parts get that show a plan. */
export interface Board extends Setting {
  model: number;
  plan: Plan;
  /** The plan is not the one for the options on screen, so nothing may be done with it. */
  behind: boolean;
}

export function codedLabels(schema: Schema): Label[] {
  return mainLayer(schema)?.labels.filter(({ retired }) => !retired) ?? [];
}
