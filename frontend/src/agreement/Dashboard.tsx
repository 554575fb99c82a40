import { useState } from "react";

import type { Project, Schema } from "../api/types";
import { useAnnotators } from "../corpus/requests";
import { inUse } from "../labels/kinds";
import { listed } from "../text/lists";
import type { Scope } from "./address";
import type { Behind, Board, LabelFigures } from "./board";
import { ConfusionsCard } from "./ConfusionsCard";
import { LabelDialog } from "./LabelDialog";
import { LabelsCard } from "./LabelsCard";
import { MatrixCard } from "./MatrixCard";
import { OverallCard } from "./OverallCard";
import { SpansCard } from "./SpansCard";
import { Summary } from "./Summary";
import { TrendCard } from "./TrendCard";
import { UnitsDialog } from "./UnitsDialog";

type DashboardProps = Omit<Board, "filters" | "showUnits" | "showLabel"> & { schema: Schema };

export function Dashboard({ schema, ...found }: DashboardProps) {
  const [behind, showUnits] = useState<Behind>();
  const [label, showLabel] = useState<LabelFigures>();
  const filters = useFiltersInWords(found.project, schema, found.scope);
  const board: Board = { ...found, filters, showUnits, showLabel };
  const { scale, spans } = found.agreement;
  return (
    <>
      <Summary board={board} />
      {scale && <OverallCard board={board} />}
      {spans && <SpansCard board={board} overall={spans} />}
      <LabelsCard board={board} />
      <ConfusionsCard board={board} />
      <TrendCard board={board} />
      <MatrixCard board={board} />
      {!scale && <OverallCard board={board} />}
      {label && <LabelDialog board={board} label={label} onClose={() => showLabel(undefined)} />}
      {behind && (
        <UnitsDialog
          board={board}
          schema={schema}
          behind={behind}
          onClose={() => showUnits(undefined)}
        />
      )}
    </>
  );
}

function useFiltersInWords(project: Project, schema: Schema, scope: Scope): string[] {
  const { layer, annotators = [], field, value = "", guideline, suggestions } = scope;
  const everyone = useAnnotators(project).data ?? [];
  const names = everyone.filter(({ id }) => annotators.includes(id)).map(({ name }) => name);
  const layers = inUse(schema.layers);
  return [
    layers.length > 1 && `Layer: ${layers.find(({ id }) => id === layer)?.name ?? ""}.`,
    names.length === 1 && `Only units answered by ${listed(names)}.`,
    names.length > 1 && `Only answers by ${listed(names, 20)}.`,
    field !== undefined && `Only documents whose ${field} is ${value}.`,
    guideline !== undefined && `Only answers under guideline version ${guideline}.`,
    suggestions !== undefined &&
      `Only answers given ${suggestions ? "with" : "without"} suggestions.`,
    project.synthetic && "Synthetic sample: invented text and simulated annotators.",
  ].filter((words) => words !== false);
}
