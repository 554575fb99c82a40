import { useState } from "react";

import type { Layer } from "../api/types";
import { Button } from "../components/Button";
import { Field } from "../components/Field";
import { FormDialog } from "../components/FormDialog";
import type { SchemaEdits } from "./edits";
import { inUse } from "./kinds";

interface LayerActionsProps {
  edits: SchemaEdits;
  layer: Layer;
  removable: boolean;
}

export function LayerActions({ edits, layer, removable }: LayerActionsProps) {
  const [name, setName] = useState<string>();
  const [question, setQuestion] = useState<"remove" | "restore">();
  const close = () => setQuestion(undefined);
  const retired = layer.labels.length > 0 && inUse([layer]).length === 0;
  return (
    <>
      <Button variant="quiet" onClick={() => setName(layer.name)}>
        Rename…
      </Button>
      {retired && (
        <Button variant="quiet" onClick={() => setQuestion("restore")}>
          Ask it again…
        </Button>
      )}
      {removable && !retired && (
        <Button variant="quiet" onClick={() => setQuestion("remove")}>
          Remove…
        </Button>
      )}
      {name !== undefined && (
        <FormDialog
          title={`Rename the layer “${layer.name}”`}
          verb="Rename"
          action={() => edits.changeLayer({ name })}
          onClose={() => setName(undefined)}
        >
          <Field
            label="Name"
            required
            maxLength={200}
            value={name}
            onChange={(event) => setName(event.target.value)}
          />
        </FormDialog>
      )}
      {question === "remove" && (
        <FormDialog
          danger
          title={`Remove the layer “${layer.name}”?`}
          verb="Remove"
          action={edits.removeLayer}
          onClose={close}
        >
          <p>
            Annotators are no longer asked it. If no answer has been given since it got its labels,
            it is deleted with them. Otherwise they are retired, and its answers are kept.
          </p>
        </FormDialog>
      )}
      {question === "restore" && (
        <FormDialog
          title={`Ask “${layer.name}” again?`}
          verb="Restore"
          action={() => edits.changeLayer({ retired: false })}
          onClose={close}
        >
          <p>
            The labels that were retired last are restored. Answers from the time in between say
            nothing about them.
          </p>
        </FormDialog>
      )}
    </>
  );
}
