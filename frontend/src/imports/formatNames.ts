const NAMES: Record<string, string | undefined> = {
  text: "plain text",
  table: "a table",
  csv: "a table",
  xlsx: "an Excel table",
  "json-table": "a table in JSON",
  "csv-long": "a long table from Movestep",
  "xlsx-long": "a long table from Movestep",
  "csv-wide": "a wide table from Movestep",
  "xlsx-wide": "a wide table from Movestep",
  exchange: "the exchange format",
  docx: "Word",
  pdf: "PDF",
  html: "HTML",
  conll: "CoNLL",
  brat: "brat",
  doccano: "a doccano export",
  prodigy: "a Prodigy export",
  dataturks: "a Dataturks export",
  "label-studio": "a Label Studio export",
  "refi-qda": "a REFI-QDA project",
};

/** To follow "read as". */
export function formatName(format: string): string {
  return NAMES[format] ?? format;
}
