import { useState } from "react";

import type { Layer } from "../api/types";
import { Button } from "../components/Button";
import { Field, TextArea } from "../components/Field";
import { FormDialog } from "../components/FormDialog";
import { Checkbox, Choice } from "../components/Options";
import { submitOnControlEnter } from "../components/submitOnControlEnter";
import { addLayer, schemaEdits } from "./edits";
import { KINDS, SCALES } from "./kinds";

interface AddLayerDialogProps {
  projectId: number;
  /** The spans layer that every project has, while the page does not show it. */
  spare?: Layer;
  onAdded: (id: number) => void;
  onClose: () => void;
}

export function AddLayerDialog({ projectId, spare, onAdded, onClose }: AddLayerDialogProps) {
  const [name, setName] = useState("");
  const [kind, setKind] = useState<Layer["kind"]>("labels");
  const [multiple, setMultiple] = useState(false);
  const [lines, setLines] = useState("");

  async function add() {
    if (kind === spare?.kind) {
      await schemaEdits(projectId, spare.id).changeLayer({ name });
      onAdded(spare.id);
    } else {
      const points = lines.split("\n").filter((line) => line.trim());
      const details = { labels: { multiple }, spans: {}, scale: { points } }[kind];
      onAdded(await addLayer(projectId, { name, kind, ...details }));
    }
  }

  return (
    <FormDialog title="Add a layer" verb="Add" action={add} onClose={onClose}>
      <Field
        label="Name"
        hint="A layer is one more question about each unit, such as “Tone”. Earlier answers say nothing about it."
        required
        maxLength={200}
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <Choice legend="Kind" options={KINDS} value={kind} onChange={setKind} />
      {kind === "labels" && (
        <Checkbox label="Several labels per unit" checked={multiple} onChange={setMultiple} />
      )}
      {kind === "scale" && (
        <div className="stack tight">
          <div className="row" role="group" aria-label="Common scales">
            {SCALES.map(({ name, points }) => (
              <Button key={name} compact onClick={() => setLines(points.join("\n"))}>
                {name}
              </Button>
            ))}
          </div>
          <TextArea
            label="Points"
            hint="One on each line, from the lowest to the highest."
            required
            rows={5}
            value={lines}
            onChange={(event) => setLines(event.target.value)}
            onKeyDown={submitOnControlEnter}
          />
        </div>
      )}
    </FormDialog>
  );
}
