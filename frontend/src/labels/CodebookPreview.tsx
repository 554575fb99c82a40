import type { Api } from "../api/types";
import { Badge } from "../components/Badge";
import { ImportNotes } from "../imports/ImportNotes";
import { Notice } from "../components/Notice";
import { listed } from "../text/lists";
import { counted } from "../text/numbers";

type Label = Api["CodebookLabel"];

/** What an import would do, as the server tried it. */
export function CodebookPreview({ outcome }: { outcome: Api["CodebookOutcome"] }) {
  const labels = outcome.layers.flatMap((layer) => layer.labels);
  const matched = labels.filter((label) => !label.new);
  const filled = matched.flatMap((label) => label.filled).length;
  const kept = matched.flatMap((label) => label.kept).length;
  const added = counted(labels.length - matched.length, "new label");
  const nothing = labels.length > 0 ? "Nothing to add" : "That project has no labels";
  return (
    <section className="stack" aria-label="What will change">
      <Notice title={outcome.changes ? added : nothing}>
        <p>
          {matched.length > 0 &&
            `${counted(matched.length, "label matches", "labels match")} yours. `}
          {filled > 0 && `${counted(filled, "empty note")} will be filled in. `}
          {kept > 0 && `${counted(kept, "note differs", "notes differ")} from yours. `}
          Your own labels and notes stay as they are.
        </p>
      </Notice>
      <ImportNotes notes={outcome.notes} />
      {labels.length > 0 && (
        <div className="outline-preview stack small" role="group" tabIndex={0} aria-label="Labels">
          {outcome.layers.map((layer, place) => (
            <Layer key={place} layer={layer} />
          ))}
        </div>
      )}
    </section>
  );
}

function Layer({ layer }: { layer: Api["CodebookLayer"] }) {
  const moves = layer.labels.filter(({ move }) => move === null);
  const strays = layer.labels.filter(
    ({ move }) => move && !moves.some(({ name }) => name === move),
  );
  return (
    <div className="stack tight">
      <h3>
        Layer: <bdi>{layer.name}</bdi> {layer.new && <Badge tone="success">New</Badge>}
      </h3>
      {layer.former_name && <p>Your empty layer “{layer.former_name}” takes this name.</p>}
      {layer.becomes_multiple && <p>It will allow several labels per unit.</p>}
      <ul className="plain-list codebook-labels">
        {[...moves, ...strays].map((label, place) => (
          <li key={place}>
            <Line label={label} />
            <ul className="plain-list">
              {layer.labels
                .filter(({ move }) => label.move === null && move === label.name)
                .map((step) => (
                  <li key={step.name}>
                    <Line label={step} />
                  </li>
                ))}
            </ul>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Line({ label }: { label: Label }) {
  const named = (notes: string[]) => listed(notes.map((note) => note.replace("_", " ")));
  const remarks = [
    label.written !== label.name && `Written “${label.written}”.`,
    label.filled.length > 0 && `${label.new ? "With" : "Fills in"} ${named(label.filled)}.`,
    label.kept.length > 0 && `Keeps your ${named(label.kept)}.`,
  ];
  return (
    <>
      <bdi>{label.name}</bdi>{" "}
      {label.new ? <Badge tone="success">New</Badge> : <Badge>Matches</Badge>}{" "}
      {label.retired && <Badge tone="warning">Retired</Badge>}{" "}
      <span className="muted">{remarks.filter(Boolean).join(" ")}</span>
    </>
  );
}
