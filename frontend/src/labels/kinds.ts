import type { Layer, Schema } from "../api/types";
import type { Option } from "../components/Options";

export const KINDS: Option<Layer["kind"]>[] = [
  { value: "labels", label: "Labels", hint: "One or several labels for the whole unit." },
  { value: "spans", label: "Spans", hint: "Labelled stretches of text inside the unit." },
  { value: "scale", label: "Scale", hint: "Exactly one point of an ordered scale." },
];

export const SCALES = [
  { name: "Negative to positive", points: ["Negative", "Neutral", "Positive"] },
  { name: "1 to 5", points: ["1", "2", "3", "4", "5"] },
  { name: "Low to high", points: ["Low", "Medium", "High"] },
  {
    name: "Disagree to agree",
    points: ["Strongly disagree", "Disagree", "Neither", "Agree", "Strongly agree"],
  },
];

/** Those that annotators are asked, and the model learns. */
export function inUse(layers: Layer[]): Layer[] {
  return layers.filter(({ labels }) => labels.some((label) => !label.retired));
}

/** The one that is auto-coded. */
export function mainLayer(schema: Schema): Layer | undefined {
  return schema.layers.find(({ kind }) => kind === "labels");
}
