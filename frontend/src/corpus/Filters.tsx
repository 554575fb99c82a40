import { useProgress } from "../api/queries";
import type { Layer, Project, Schema } from "../api/types";
import { Button } from "../components/Button";
import { inUse, mainLayer } from "../labels/kinds";
import { hasRole } from "../projects/roles";
import { changeView, isFiltered, showView, type View } from "./address";
import { ConfidencePicker } from "./ConfidencePicker";
import { labelsOf } from "./labels";
import { MetadataPickers } from "./MetadataPickers";
import { LinkedFilter, Picker } from "./Picker";
import { useAnnotators, useSamples } from "./requests";
import { SearchBox } from "./SearchBox";
import { ORDERS, REVIEWERS_STATES, STATES } from "./wording";

interface FiltersProps {
  project: Project;
  schema: Schema;
  view: View;
  documentName: string | undefined;
}

function labelEntries(schema: Schema, offered: (layer: Layer) => boolean) {
  const several = inUse(schema.layers).length > 1;
  return [...labelsOf(schema).values()]
    .filter(({ layer }) => offered(layer))
    .map(({ id, path, hue, layer, retired }) => ({
      value: id,
      label: path,
      hue,
      hint: retired ? "retired" : several ? layer.name : undefined,
    }));
}

function named(items: { id: number; name: string }[] = []) {
  return items.map(({ id, name }) => ({ value: id, label: name }));
}

export function Filters({ project, schema, view, documentName }: FiltersProps) {
  const reviews = hasRole(project, "reviewer");
  const annotators = useAnnotators(project).data;
  const samples = useSamples(project).data;
  const autoCoded = Boolean(useProgress(project.id).data?.auto_coded);
  const suggestible = labelEntries(
    schema,
    ({ kind }) => kind !== "spans" && project.may_browse && project.started_at !== null,
  );
  return (
    <div className="stack tight" role="search">
      <SearchBox text={view.text ?? ""} />
      <div className="row">
        <Picker
          name="State"
          entries={STATES.filter(({ value }) => reviews || !REVIEWERS_STATES.includes(value))}
          value={view.state}
          onChange={(state) => changeView({ state })}
        />
        <Picker
          name="Label"
          entries={labelEntries(schema, () => true)}
          value={view.label}
          onChange={(label) => changeView({ label })}
        />
        <Picker
          name="Annotator"
          entries={named(annotators)}
          value={view.annotator}
          unlisted={view.annotator === project.member ? "you" : undefined}
          onChange={(annotator) => changeView({ annotator })}
        />
        <MetadataPickers project={project} view={view} onChange={changeView} />
        <Picker
          name="Suggested"
          entries={suggestible}
          value={view.suggested}
          onChange={(suggested) => changeView({ suggested })}
        />
        {suggestible.length > 0 && <ConfidencePicker view={view} />}
        <Picker
          name="Auto-code"
          entries={labelEntries(
            schema,
            (layer) => reviews && autoCoded && layer === mainLayer(schema),
          )}
          value={view.auto_code}
          onChange={(auto_code) => changeView({ auto_code })}
        />
        <Picker
          name="Sample"
          entries={named(samples)}
          value={view.sample}
          onChange={(sample) => changeView({ sample })}
        />
        {view.document && (
          <LinkedFilter
            name="Document"
            value={documentName || String(view.document)}
            onClear={() => changeView({ document: undefined })}
          />
        )}
        {view.bulk_edit && (
          <LinkedFilter
            name="Bulk edit"
            value={String(view.bulk_edit)}
            onClear={() => changeView({ bulk_edit: undefined })}
          />
        )}
        {isFiltered(view) && (
          <Button compact variant="quiet" onClick={() => showView({ order: view.order })}>
            Clear filters
          </Button>
        )}
        <div className="corpus-order">
          <Picker
            name="Order"
            entries={ORDERS}
            value={view.order}
            onChange={(order) => changeView({ order })}
          />
        </div>
      </div>
    </div>
  );
}
