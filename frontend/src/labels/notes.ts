/** What a codebook says about a label. */
export const NOTES = [
  { field: "definition", title: "Definition", placeholder: "When does this label apply?" },
  { field: "examples", title: "Examples", placeholder: "One on each line" },
  {
    field: "edge_cases",
    title: "Edge cases",
    placeholder: "What looks similar, but does not count?",
  },
] as const;
