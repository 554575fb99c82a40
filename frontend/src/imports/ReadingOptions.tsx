import { Field, Select } from "../components/Field";
import { Choice, type Option } from "../components/Options";
import { EncodingMenu } from "./Encoding";
import type { ImportOptions, ReadingOptionsProps } from "./requests";

const SPLITS: Option<ImportOptions["split"]>[] = [
  { value: "sentences", label: "Sentences" },
  { value: "paragraphs", label: "Paragraphs" },
  { value: "documents", label: "Whole documents" },
];

const LABEL_USES: Option<ImportOptions["labels_as"]>[] = [
  {
    value: "annotations",
    label: "A named annotator’s work",
    hint: "They train the model, and count in agreement and exports.",
  },
  {
    value: "suggestions",
    label: "Suggestions",
    hint: "Annotators confirm or correct them. They count as nobody’s work.",
  },
];

const COLUMN_ROLES = [
  ["text", "Text"],
  ["id", "Document name"],
  ["labels", "Labels or moves"],
  ["steps", "Steps"],
  ["annotator", "Annotator"],
] as const;

export function ReadingOptions({
  preview,
  options,
  onChange,
  onNamed,
}: ReadingOptionsProps & { onNamed: (annotator: string) => void }) {
  const { contents } = preview;
  return (
    <div className="stack">
      {preview.header.length > 0 && <Columns {...{ preview, options, onChange }} />}
      <div className="stack tight">
        <Choice
          legend="Split into units"
          options={SPLITS}
          value={options.split}
          onChange={(split) => onChange({ split })}
        />
        <p className="muted small">Units that the file marks or labels itself stay as they are.</p>
      </div>
      {Boolean(contents?.answers) && (
        <Choice
          legend="Take the file’s labels as"
          options={LABEL_USES}
          value={options.labels_as}
          onChange={(labels_as) => onChange({ labels_as })}
        />
      )}
      {contents?.unnamed_answers && options.labels_as === "annotations" && (
        <Field
          label="Annotator’s name"
          hint="For the answers where the file names nobody."
          maxLength={200}
          value={options.annotator}
          onChange={(event) => onChange({ annotator: event.target.value })}
          onBlur={({ target }) => {
            if (target.value.trim()) onNamed(target.value);
          }}
        />
      )}
      {preview.encoding_samples.length === 0 && (
        <EncodingMenu {...{ preview, options, onChange }} />
      )}
    </div>
  );
}

function Columns({ preview, options, onChange }: ReadingOptionsProps) {
  const columns = options.columns ?? preview.columns ?? { text: "" };
  return (
    <fieldset className="field column-roles">
      <legend>Columns</legend>
      {COLUMN_ROLES.map(([role, label]) => (
        <Select
          key={role}
          label={label}
          disabled={role !== "text" && !columns.text}
          value={columns[role] ?? ""}
          onChange={(event) =>
            onChange({ columns: { ...columns, [role]: event.target.value || null } })
          }
        >
          <option value="" disabled={role === "text"}>
            {role === "text" ? "Choose…" : "None"}
          </option>
          {preview.header.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
      ))}
      <p className="muted small">Other columns are kept as metadata.</p>
    </fieldset>
  );
}
