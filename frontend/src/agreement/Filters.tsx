import type { Project, Schema } from "../api/types";
import { Button } from "../components/Button";
import { MetadataPickers } from "../corpus/MetadataPickers";
import { LinkedFilter, Picker } from "../corpus/Picker";
import { useAnnotators } from "../corpus/requests";
import { inUse } from "../labels/kinds";
import { changeView, isFiltered, UNFILTERED, useView } from "./address";
import { Chooser } from "./Chooser";
import { useRounds } from "./requests";
import { BANDS, BASES, COEFFICIENTS, optionsOf, roundName } from "./wording";

const SUGGESTIONS = [
  { value: true, label: "Shown" },
  { value: false, label: "Not shown" },
];

export function Measure() {
  const { coefficient = "cohen", bands = "krippendorff" } = useView();
  return (
    <>
      <Chooser
        label="Coefficient"
        options={optionsOf(COEFFICIENTS)}
        value={coefficient}
        onChange={(coefficient) => changeView({ coefficient })}
      />
      <Chooser
        label="Bands"
        options={optionsOf(BANDS)}
        value={bands}
        onChange={(bands) => changeView({ bands })}
      />
    </>
  );
}

export function Filters(props: { project: Project; schema: Schema; updating: boolean }) {
  const { project, schema, updating } = props;
  const view = useView();
  const layers = inUse(schema.layers).map(({ id, name }) => ({ value: id, label: name }));
  const rounds = useRounds(project.id).data ?? [];
  const versions = Array.from({ length: project.guideline_version + 1 }, (_, value) => ({
    value,
    label: value ? `Version ${value}` : "Before the first version",
  }));
  return (
    <div className="row" role="group" aria-label="Filters">
      {layers.length > 1 && (
        <Chooser
          label="Layer"
          options={layers}
          value={view.layer}
          onChange={(layer) => changeView({ layer })}
        />
      )}
      <Picker
        name="Basis"
        entries={optionsOf(BASES)}
        value={view.basis}
        onChange={(basis) => changeView({ basis })}
      />
      <Picker
        name="Round"
        entries={rounds.map(({ number, name }) => ({
          value: number,
          label: roundName(number, name),
        }))}
        value={view.round}
        onChange={(round) => changeView({ round })}
      />
      <Annotators project={project} chosen={view.annotators ?? []} />
      <MetadataPickers project={project} view={view} onChange={changeView} />
      <Picker
        name="Guidelines"
        entries={versions.length > 1 ? versions.reverse() : []}
        value={view.guideline}
        onChange={(guideline) => changeView({ guideline })}
      />
      <Picker
        name="Suggestions"
        entries={SUGGESTIONS}
        value={view.suggestions}
        onChange={(suggestions) => changeView({ suggestions })}
      />
      {isFiltered(view) && (
        <Button compact variant="quiet" onClick={() => changeView(UNFILTERED)}>
          Clear filters
        </Button>
      )}
      <span className="muted small" role="status">
        {updating && "Updating…"}
      </span>
    </div>
  );
}

function Annotators({ project, chosen }: { project: Project; chosen: number[] }) {
  const everyone = useAnnotators(project).data ?? [];
  return (
    <>
      {chosen.map((id) => (
        <LinkedFilter
          key={id}
          name="Annotator"
          value={everyone.find((person) => person.id === id)?.name ?? String(id)}
          onClear={() => changeView({ annotators: chosen.filter((other) => other !== id) })}
        />
      ))}
      <Picker<number>
        name={chosen.length > 0 ? "Add an annotator" : "Annotators"}
        entries={everyone.flatMap(({ id, name }) =>
          chosen.includes(id) ? [] : { value: id, label: name },
        )}
        value={undefined}
        onChange={(id) => changeView({ annotators: chosen.concat(id ?? []) })}
      />
    </>
  );
}
