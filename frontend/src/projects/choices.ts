import type { Api } from "../api/types";
import type { Option } from "../components/Options";

export const GOALS: Option<Api["Goal"]>[] = [
  {
    value: "train_model",
    label: "Train a model with the fewest answers",
    hint: "People answer the units that teach the model most.",
  },
  {
    value: "code_all",
    label: "Have people code every unit",
    hint: "People go through the whole corpus, helped by the model’s suggestions.",
  },
];

export const STRATEGIES: Option<Api["Strategy"]>[] = [
  {
    value: "auto",
    label: "Automatic",
    hint: "Varied units first, then those that teach the model most. Document order if people code every unit.",
  },
  {
    value: "uncertainty",
    label: "Uncertainty",
    hint: "The units that the model is least sure of.",
  },
  { value: "random", label: "Random", hint: "Every unit has the same chance." },
  { value: "order", label: "Document order", hint: "From the first document to the last." },
];

export const MODES: Option<Api["Mode"]>[] = [
  {
    value: "full",
    label: "Full answers",
    hint: "Annotators choose among all labels, helped by suggestions.",
  },
  {
    value: "accept_or_reject",
    label: "Accept or reject",
    hint: "One proposed label and one key. Such an answer is about that label only, so the unit comes back for a full answer when you switch back. Reference units, and units with no suggestion, are still answered in full.",
  },
];

export const CONTEXTS: Option<Api["Context"]>[] = [
  { value: "none", label: "None", hint: "The unit alone." },
  { value: "neighbours", label: "Neighbours", hint: "The unit before it and the one after." },
  { value: "paragraph", label: "Paragraph", hint: "The paragraph that it is in." },
  { value: "document", label: "Document", hint: "The document that it is in." },
];

/** By a layer's `multiple`. */
export const LABELS_PER_UNIT: Option<boolean>[] = [
  { value: false, label: "One label per unit" },
  { value: true, label: "Several labels per unit" },
];

export const RECIPES: Option<Api["Recipe"]>[] = [
  {
    value: "default",
    label: "Default",
    hint: "Words, spelling, context and embeddings. Needs the fewest answers.",
  },
  {
    value: "classic",
    label: "Classic",
    hint: "To reproduce Chen and Suominen (2021): TF-IDF without stop words, a 70/15/15 split and a grid search.",
  },
];
