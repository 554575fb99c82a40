import { Field, Select } from "../components/Field";
import { Choice, type Option } from "../components/Options";
import { listed } from "../text/lists";
import { ColumnRoles } from "./ColumnRoles";
import { EncodingMenu } from "./Encoding";
import { formatName } from "./formatNames";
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

export function ReadingOptions({
  preview,
  options,
  onChange,
  onNamed,
}: ReadingOptionsProps & { onNamed: (annotator: string) => void }) {
  const { contents } = preview;
  return (
    <div className="stack">
      {preview.format_choices.length > 0 && <FormatMenu {...{ preview, options, onChange }} />}
      {(preview.sheets.length > 1 || options.sheet) && (
        <SheetMenu {...{ preview, options, onChange }} />
      )}
      {preview.header.length > 0 && <ColumnRoles {...{ preview, options, onChange }} />}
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
      {preview.encoding_samples.length === 0 && (preview.encodings.length > 0 || !contents) && (
        <EncodingMenu {...{ preview, options, onChange }} />
      )}
    </div>
  );
}

function FormatMenu({ preview, options, onChange }: ReadingOptionsProps) {
  const recognised = options.format ? "" : listed(preview.formats.map(formatName));
  return (
    <Select
      label="Read as"
      value={options.format ?? ""}
      onChange={(event) => onChange({ format: event.target.value || null, columns: null })}
    >
      <option value="">{recognised ? `Recognised: ${recognised}` : "Recognise it"}</option>
      {preview.format_choices.map((format) => (
        <option key={format} value={format}>
          {formatName(format)}
        </option>
      ))}
    </Select>
  );
}

function SheetMenu({ preview, options, onChange }: ReadingOptionsProps) {
  return (
    <Select
      label="Sheet"
      hint="One import reads one sheet."
      value={options.sheet ?? preview.sheet ?? ""}
      onChange={(event) => onChange({ sheet: event.target.value || null, columns: null })}
    >
      <option value="">The likeliest</option>
      {preview.sheets.map((sheet) => (
        <option key={sheet} value={sheet}>
          {sheet}
        </option>
      ))}
    </Select>
  );
}
