import { useState } from "react";

import type { Api } from "../api/types";
import { Badge } from "../components/Badge";
import { useFold } from "../components/useFold";
import { counted } from "../text/numbers";
import { FlaggedLabel, largestDrop } from "./FlaggedLabel";
import { describeFlags } from "./wording";

const FEW_NAMES = 12;

type Label = Api["ComparedLabel"];

interface FlagsProps {
  projectId: number;
  result: Api["ComparisonResult"];
  limit: number;
}

export function Flags({ projectId, result, limit }: FlagsProps) {
  const [chosen, choose] = useState<number>();
  const size = (label: Label) => largestDrop(label)?.drop.value ?? 0;
  const having = (standing: Api["Standing"]) =>
    result.labels.filter((label) => label.standing === standing).sort((a, b) => size(b) - size(a));
  const [flagged, unsure, thin] = [having("flagged"), having("unsure"), having("undefined")];
  const open = [...flagged, ...unsure].find(({ id }) => id === chosen) ?? flagged[0];
  return (
    <section className="card stack" aria-label="Summary">
      <div className="stack tight">
        <h2 className="agreement-answer">{describeFlags(result.labels)}</h2>
        <p className="muted small">
          A label is flagged when a model trained on one person’s answers does worse on a
          colleague’s, by more than {limit} in AUC.{" "}
          {unsure.length > 0 && "It is unsure if that drop could be chance. "}
          {thin.length > 0 && `There are too few cases to judge ${counted(thin.length, "label")}.`}
        </p>
      </div>
      {flagged.length + unsure.length > 0 && (
        <dl className="verdicts">
          <Names standing="flagged" labels={flagged} open={open} onOpen={choose} />
          <Names standing="unsure" labels={unsure} open={open} onOpen={choose} />
        </dl>
      )}
      {open && <FlaggedLabel projectId={projectId} result={result} label={open} />}
    </section>
  );
}

interface NamesProps {
  standing: "flagged" | "unsure";
  labels: Label[];
  open: Label | undefined;
  onOpen: (id: number) => void;
}

function Names({ standing, labels, open, onOpen }: NamesProps) {
  const { shown, toggle } = useFold(labels, FEW_NAMES);
  if (labels.length === 0) return null;
  return (
    <div>
      <dt>
        {standing === "flagged" ? <Badge tone="warning">Flagged</Badge> : <Badge>Unsure</Badge>}
      </dt>
      <dd>
        {shown.map((label) => (
          <button
            key={label.id}
            type="button"
            className="label-name"
            aria-pressed={label === open}
            onClick={() => onOpen(label.id)}
          >
            <bdi>{label.path}</bdi>
          </button>
        ))}
        {toggle}
      </dd>
    </div>
  );
}
