import { useState } from "react";

import type { Api } from "../api/types";
import { FormDialog } from "../components/FormDialog";
import { Choice } from "../components/Options";
import { NumberField } from "../rounds/NumberField";
import { counted } from "../text/numbers";
import { PersonSelect } from "./PersonSelect";
import { type Person, qualityRequests } from "./requests";

const SOURCES = [
  {
    value: "resolved",
    label: "Resolved units",
    hint: "A reviewer has decided them, but they are mostly the hard ones.",
  },
  { value: "annotator", label: "One annotator’s work", hint: "Such as an expert’s pilot." },
  { value: "answered", label: "All answered units", hint: "Those with nothing left to decide." },
];

interface DrawKnownDialogProps {
  projectId: number;
  use: Api["Use"];
  people: Person[];
  onDrawn: (outcome: string) => void;
  onClose: () => void;
}

export function DrawKnownDialog({
  projectId,
  use,
  people,
  onDrawn,
  onClose,
}: DrawKnownDialogProps) {
  const authors = people.filter(({ answered }) => answered > 0);
  const [count, setCount] = useState(20);
  const [source, setSource] = useState("resolved");
  const [annotator, setAnnotator] = useState(authors[0]?.id);

  async function draw() {
    const selection: Api["SelectionRequest"] =
      source === "resolved"
        ? { state: "resolved" }
        : { state: "answered", annotator: source === "annotator" ? annotator : undefined };
    const { added } = await qualityRequests(projectId).draw({ use, selection, count });
    onDrawn(`Added ${counted(added, "unit")}${added < count ? ": no more could be used" : ""}.`);
  }

  return (
    <FormDialog title={`Draw ${use} units`} verb="Draw" action={draw} onClose={onClose}>
      <NumberField label="How many" min={1} max={1000} value={count} onChange={setCount} />
      <Choice legend="At random from" options={SOURCES} value={source} onChange={setSource} />
      {source === "annotator" && (
        <PersonSelect
          label="Annotator"
          people={authors}
          value={annotator}
          onChange={setAnnotator}
        />
      )}
      <p className="muted small">
        You vouch for their final labels, which become a resolution in your name where there is
        none. Look through the units afterwards. A later round gives them no second coder.
      </p>
    </FormDialog>
  );
}
