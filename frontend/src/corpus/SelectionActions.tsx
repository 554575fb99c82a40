import { useState } from "react";

import type { Api, Project, Schema } from "../api/types";
import { Button } from "../components/Button";
import { FormDialog } from "../components/FormDialog";
import { inUse } from "../labels/kinds";
import { hasRole } from "../projects/roles";
import { counted, formatCount } from "../text/numbers";
import { BulkLabelDialog } from "./BulkLabelDialog";
import { KnownAnswersDialog } from "./KnownAnswersDialog";
import type { Outcome } from "./OutcomeNotice";
import { corpusRequests } from "./requests";
import type { Selection } from "./useSelection";
import { knownInWords, labelledInWords, sentInWords } from "./wording";

type Question = "label" | "send" | "known";

interface SelectionActionsProps {
  project: Project;
  schema: Schema;
  selection: Selection;
  order: Api["Order"] | undefined;
  total: number;
  stale: boolean;
  onClear: () => void;
  onDone: (outcome: Outcome) => void;
}

export function SelectionActions(props: SelectionActionsProps) {
  const { project, schema, selection, order, total, stale, onClear, onDone } = props;
  // The count as it was when asked: the list is refreshed behind the dialog before that closes.
  const [asking, setAsking] = useState<{ to: Question; units: string }>();
  const ask = (to: Question) => setAsking({ to, units: counted(selection.count, "unit") });
  const close = () => setAsking(undefined);
  const requests = corpusRequests(project.id);
  const [layer, ...otherLayers] = inUse(schema.layers).filter(({ kind }) => kind !== "spans");

  async function label(labels: number[], complete: boolean) {
    const result = await requests.label({ selection: selection.request, labels, complete });
    onDone({ words: labelledInWords(result), changed: result.labelled > 0, edit: result.id });
  }

  async function send() {
    const result = await requests.send({ selection: selection.request, order });
    onDone({ words: sentInWords(result), changed: result.queued > 0 });
  }

  async function makeKnown(use: Api["Use"]) {
    const result = await requests.makeKnown({ selection: selection.request, use });
    onDone({ words: knownInWords(result, use, selection.count), changed: true });
  }

  if (!project.started_at) {
    return (
      <span className="muted small">
        Units can be labelled or queued once the project has started.
      </span>
    );
  }
  return (
    <>
      <Button
        compact
        variant="quiet"
        busy={stale || selection.count >= total}
        onClick={selection.tickAll}
      >
        Select all {formatCount(total)}
      </Button>
      {layer && (
        <Button compact variant="primary" busy={stale} onClick={() => ask("label")}>
          Label…
        </Button>
      )}
      {hasRole(project, "lead") && (
        <>
          <Button compact busy={stale} onClick={() => ask("send")}>
            Send to the queue…
          </Button>
          <Button compact busy={stale} onClick={() => ask("known")}>
            <span>
              Gold<span className="if-wide"> or practice</span>…
            </span>
          </Button>
        </>
      )}
      <Button compact variant="quiet" onClick={onClear}>
        Deselect
      </Button>
      {asking?.to === "label" && layer && (
        <BulkLabelDialog
          schema={schema}
          layers={[layer, ...otherLayers]}
          units={asking.units}
          action={label}
          onClose={close}
        />
      )}
      {asking?.to === "known" && (
        <KnownAnswersDialog units={asking.units} action={makeKnown} onClose={close} />
      )}
      {asking?.to === "send" && (
        <FormDialog
          title={`Send ${asking.units} to the queue?`}
          verb="Send"
          action={send}
          onClose={close}
        >
          <ul className="bullets">
            <li>They come after the units that are in the queue now, in the order of this list.</li>
            <li>Units that were queued before, or have their answers, are left out.</li>
            <li>
              They keep the suggestions of the present model. For thousands of units a sample of
              documents is better, because its suggestions keep improving.
            </li>
          </ul>
        </FormDialog>
      )}
    </>
  );
}
