import { useState } from "react";

import type { Project } from "../api/types";
import { ErrorState } from "../components/ErrorState";
import { Field, Select } from "../components/Field";
import { FormDialog } from "../components/FormDialog";
import { useSettled } from "../components/useSettled";
import { counted } from "../text/numbers";
import { corpusRequests, type Design, useAllocation, useMetadata } from "./requests";
import { StrataTable } from "./StrataTable";

const USUAL_SIZE = 100;
const LARGEST_SEED = 2 ** 31 - 1;

function newSeed(): string {
  return String(Math.floor(Math.random() * 1_000_000));
}

interface DrawDialogProps {
  project: Project;
  usualName: string;
  onClose: () => void;
}

export function DrawDialog({ project, usualName, onClose }: DrawDialogProps) {
  const { documents } = project.counts;
  const fields = useMetadata(project).data ?? [];
  const [name, setName] = useState(usualName);
  const [size, setSize] = useState(String(Math.min(USUAL_SIZE, Math.ceil(documents / 2))));
  const [seed, setSeed] = useState(newSeed);
  const [field, setField] = useState("");
  const [equal, setEqual] = useState(false);
  const settled = { size: Number(useSettled(size)), seed: Number(useSettled(seed)) };

  const draw = () =>
    corpusRequests(project.id).draw({ name, size: Number(size), field, equal, seed: Number(seed) });

  return (
    <FormDialog title="Draw a sample of documents" verb="Draw" action={draw} onClose={onClose}>
      <Field
        required
        label="Name"
        maxLength={200}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      <div className="sample-fields">
        <Field
          required
          type="number"
          label="Size"
          hint={`Of ${counted(documents, "document")}.`}
          min={1}
          max={documents}
          value={size}
          onChange={({ target }) => setSize(target.value)}
        />
        <Field
          required
          type="number"
          label="Seed"
          hint="The same seed repeats a draw."
          min={0}
          max={LARGEST_SEED}
          value={seed}
          onChange={({ target }) => setSeed(target.value)}
        />
        <Select
          label="Stratify by"
          hint={field && "Of several values, the first in sorted order counts."}
          value={field}
          onChange={({ target }) => setField(target.value)}
        >
          <option value="">Nothing: simple random</option>
          {fields.map((each) => (
            <option key={each.name} value={each.name}>
              {each.name}
            </option>
          ))}
        </Select>
        {field && (
          <Select
            label="Allocation"
            hint={
              equal
                ? "To compare the strata. A small one gives all it has."
                : "The sample mirrors the corpus."
            }
            value={equal ? "equal" : "proportional"}
            onChange={({ target }) => setEqual(target.value === "equal")}
          >
            <option value="proportional">Proportional</option>
            <option value="equal">Equal</option>
          </Select>
        )}
      </div>
      {field && <Allocation projectId={project.id} design={{ ...settled, field, equal }} />}
    </FormDialog>
  );
}

function Allocation({ projectId, design }: { projectId: number; design: Design }) {
  const { data: strata, error } = useAllocation(projectId, design);
  if (error || !strata) return <ErrorState error={error} />;
  const empty = strata.filter(({ drawn }) => drawn === 0).length;
  return (
    <div className="stack tight">
      <StrataTable strata={strata} />
      {empty > 0 && (
        <p className="muted small" role="status">
          {counted(empty, "stratum is", "strata are")} too small to give a document. Equal
          allocation draws from every one.
        </p>
      )}
    </div>
  );
}
