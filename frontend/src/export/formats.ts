import type { Option } from "../components/Options";

export const EXCHANGE = "exchange";

/** A table's value is the ending that its format has after the file type. */
const TABLES = [
  {
    value: "",
    label: "Table with a row for each unit",
    hint: "The labels are listed in a cell. For reading, or for filling in and importing again.",
  },
  {
    value: "-long",
    label: "Long table",
    hint: "A row for each label or span, with its move and step. For pivot tables and R.",
  },
  {
    value: "-wide",
    label: "Wide table",
    hint: "A column of 0 and 1 for each move and step. For SPSS and regression.",
  },
];

export const PURPOSES: { legend: string; options: Option<string>[] }[] = [
  {
    legend: "For scripts, or for Movestep",
    options: [
      {
        value: EXCHANGE,
        label: "Exchange format (.jsonl)",
        hint: "Whole documents with their units, labels and metadata.",
      },
    ],
  },
  { legend: "For a spreadsheet or statistics", options: TABLES },
  {
    legend: "For training a model",
    options: [
      {
        value: "huggingface",
        label: "Hugging Face dataset (.zip)",
        hint: "The units that have labels, split by document into train, validation and test.",
      },
      { value: "conll", label: "CoNLL (.conll)", hint: "A word on each line, tagged by its span." },
    ],
  },
  {
    legend: "For another annotation tool",
    options: [
      {
        value: "refi-qda",
        label: "REFI-QDA project (.qdpx)",
        hint: "The standard by which NVivo, MAXQDA and ATLAS.ti exchange coded text.",
      },
      {
        value: "brat",
        label: "brat (.zip)",
        hint: "Each document’s text, beside its annotations.",
      },
    ],
  },
];

export const FILE_TYPES = [
  { value: "xlsx", label: "Excel workbook (.xlsx)", hint: "The safer choice for Excel and SPSS." },
  { value: "csv", label: "Plain text (.csv)", hint: "In UTF-8, with commas." },
];

export function isTable(shape: string): boolean {
  return TABLES.some(({ value }) => value === shape);
}
