import type { Api } from "../api/types";
import { Button } from "../components/Button";
import { Select } from "../components/Field";
import { counted } from "../text/numbers";
import type { ReadingOptionsProps } from "./requests";

const ROLES = [
  ["text", "Text"],
  ["id", "Document name"],
  ["labels", "Labels or moves"],
  ["steps", "Steps"],
  ["annotator", "Annotator"],
] as const;
const ALL_MARKS = "*";
const FEW_COLUMNS = 8;

export function ColumnRoles({ preview, options, onChange }: ReadingOptionsProps) {
  // Only the server knows which columns the star stands for.
  const chosen = options.columns?.marks?.includes(ALL_MARKS) ? null : options.columns;
  const columns = chosen ?? preview.columns ?? { text: "" };
  const { marks = [], ignore = [] } = columns;
  const others = preview.header.filter((name) => ROLES.every(([role]) => columns[role] !== name));
  const change = (changes: Partial<Api["Columns"]>) =>
    onChange({ columns: { ...columns, ...changes } });

  function assign(name: string, use: string) {
    const including = (names: string[], wanted: boolean) =>
      others.filter((each) => (each === name ? wanted : names.includes(each)));
    change({
      marks: including(marks, use === "marks"),
      ignore: including(ignore, use === "ignore"),
    });
  }

  return (
    <fieldset className="field column-roles">
      <legend>Columns</legend>
      {ROLES.map(([role, label]) => (
        <Select
          key={role}
          label={label}
          disabled={role !== "text" && !columns.text}
          value={columns[role] ?? ""}
          onChange={(event) => change({ [role]: event.target.value || null })}
        >
          <option value="" disabled={role === "text"}>
            {role === "text" ? "Choose…" : "None"}
          </option>
          {preview.header.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
      ))}
      {columns.text && others.length > 0 && (
        <details open={others.length <= FEW_COLUMNS || undefined}>
          <summary className="small">
            {counted(others.length, "other column")}
            {marks.length > 0 && `, with ${counted(marks.length, "label")}`}
          </summary>
          <div className="stack tight">
            {others.map((name) => (
              <Select
                key={name}
                label={name}
                value={marks.includes(name) ? "marks" : ignore.includes(name) ? "ignore" : ""}
                onChange={(event) => assign(name, event.target.value)}
              >
                <option value="">Metadata</option>
                <option value="marks">A label (1 or 0)</option>
                <option value="ignore">Leave out</option>
              </Select>
            ))}
            {others.length > 2 && marks.length === 0 && !columns.labels && (
              <Button compact onClick={() => change({ marks: [ALL_MARKS] })}>
                Take all 0/1 columns as labels
              </Button>
            )}
          </div>
        </details>
      )}
    </fieldset>
  );
}
