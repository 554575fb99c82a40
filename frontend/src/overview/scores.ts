export const SCORES = [
  {
    key: "f1",
    name: "F1",
    meaning:
      "F1 balances labels missed against labels wrongly given, averaged over the labels. 1 is perfect.",
  },
  {
    key: "auc",
    name: "AUC",
    meaning:
      "AUC is how well units with a label are ranked above those without, averaged over the labels. 0.5 is chance.",
  },
  {
    key: "accuracy",
    name: "Top label right",
    meaning:
      "Of the units that have a label, the share on which the model’s likeliest label is right.",
  },
] as const;

export type Score = (typeof SCORES)[number];

/** By an evaluation's `basis`. */
export const BASES: Record<string, string | undefined> = {
  reference: "reference sample",
  "cross-validation": "cross-validation",
  "test split": "test split",
};
