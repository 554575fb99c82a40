import type { Project } from "../api/types";
import { formatCount } from "../text/numbers";
import { Picker } from "./Picker";
import { useMetadata } from "./requests";

interface Chosen {
  field?: string;
  value?: string;
}

interface MetadataPickersProps {
  project: Project;
  view: Chosen;
  onChange: (change: Chosen) => void;
}

/** A filter on a field of the documents' metadata, and then on one of its values. */
export function MetadataPickers({ project, view, onChange }: MetadataPickersProps) {
  const fields = useMetadata(project).data ?? [];
  const chosen = fields.find(({ name }) => name === view.field);
  return (
    <>
      <Picker
        name="Metadata"
        entries={fields.map(({ name }) => ({ value: name, label: name }))}
        value={view.field}
        onChange={(field) => onChange({ field, value: undefined })}
      />
      <Picker
        name="Value"
        placeholder={chosen?.more ? "The commonest are listed. Type any other" : undefined}
        entries={(chosen?.values ?? []).map(({ value, documents }) => ({
          value,
          label: value,
          hint: formatCount(documents),
        }))}
        typed={(value) => (chosen?.more ? [{ value, label: value, hint: "exactly this" }] : [])}
        value={view.value}
        onChange={(value) => onChange({ value })}
      />
    </>
  );
}
