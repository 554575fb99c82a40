import { useState } from "react";

import { Choices } from "../annotate/choices";
import type { Layer, Schema } from "../api/types";
import { Select } from "../components/Field";
import { FormDialog } from "../components/FormDialog";
import { Checkbox } from "../components/Options";
import { AnswerSummary } from "./AnswerSummary";
import { SearchList } from "./SearchList";

interface BulkLabelDialogProps {
  schema: Schema;
  layers: [Layer, ...Layer[]];
  units: string;
  action: (labels: number[], complete: boolean) => Promise<void>;
  onClose: () => void;
}

function draftFor(layer: Layer) {
  return { choices: new Choices(layer), labels: [] as number[], complete: !layer.multiple };
}

export function BulkLabelDialog({ schema, layers, units, action, onClose }: BulkLabelDialogProps) {
  const [draft, setDraft] = useState(() => draftFor(layers[0]));
  const { choices, labels, complete } = draft;
  const { layer } = choices;

  async function submit() {
    // Otherwise one stray Enter would answer "no label applies" for the whole selection.
    if (labels.length === 0) throw new Error("Choose a label.");
    await action(labels, complete);
  }

  return (
    <FormDialog title={`Label ${units}`} verb="Label" action={submit} onClose={onClose}>
      {layers.length > 1 && (
        <Select
          label="Layer"
          value={layers.findIndex(({ id }) => id === layer.id)}
          onChange={({ target }) => setDraft(draftFor(layers[Number(target.value)] ?? layer))}
        >
          {layers.map(({ id, name }, place) => (
            <option key={id} value={place}>
              {name}
            </option>
          ))}
        </Select>
      )}
      <SearchList
        key={layer.id}
        name="Labels"
        placeholder="Type a label. Enter chooses it, and Ctrl+Enter labels"
        multiple={layer.multiple}
        entries={choices.offered.map(({ id, path }) => ({
          value: id,
          label: path,
          hue: choices.hues.get(id),
        }))}
        chosen={labels}
        onPick={(id) => {
          const label = choices.byId.get(id);
          if (label) setDraft({ ...draft, labels: choices.toggled(labels, label) });
        }}
      />
      <p className="small" role="status">
        <span className="muted">Chosen: {labels.length === 0 && "nothing yet"}</span>
        {labels.length > 0 && <AnswerSummary schema={schema} answer={{ [layer.id]: { labels } }} />}
      </p>
      <Checkbox
        label="No other label applies"
        hint="Otherwise the other labels stay open, for annotators to answer."
        checked={complete}
        onChange={(checked) => setDraft({ ...draft, complete: checked })}
      />
      <p className="muted small">
        This is recorded as bulk work under your name. It trains the model, stays out of agreement,
        and can be undone. Units that are answered or kept for the reference sample are left out.
      </p>
    </FormDialog>
  );
}
