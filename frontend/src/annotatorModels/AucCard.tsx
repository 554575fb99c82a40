import { useState } from "react";

import { Chooser } from "../agreement/Chooser";
import type { Api, Project } from "../api/types";
import { Card } from "../components/Card";
import { useFold } from "../components/useFold";
import { hasRole } from "../projects/roles";
import { AucTable } from "./AucTable";
import { LimitForm } from "./LimitForm";
import { describeTest } from "./wording";

/** A label takes a row for each annotator. */
const MOST_ROWS = 24;

interface AucCardProps {
  project: Project;
  result: Api["ComparisonResult"];
  limit: number;
}

export function AucCard({ project, result, limit }: AucCardProps) {
  const { labels, annotators } = result;
  const most = Math.floor(MOST_ROWS / annotators.length);
  const over = labels.filter(({ standing }) => standing === "flagged" || standing === "unsure");
  const views = [
    { value: "all", label: "All labels", labels },
    { value: "over", label: "Drops over the limit", labels: over },
    ...labels
      .filter((move) => labels.some(({ parent }) => parent === move.id))
      .map((move) => ({
        value: String(move.id),
        label: move.name,
        labels: labels.filter(({ id, parent }) => [id, parent].includes(move.id)),
      })),
  ].filter((view) => view.labels.length > 0);
  const [chosen, choose] = useState(labels.length > most ? "over" : "all");
  const view = views.find(({ value }) => value === chosen) ?? views[0];
  const { shown, toggle } = useFold(view?.labels ?? [], most);
  return (
    <Card
      title="Each model on each person’s answers"
      intro={`AUC, with its 95% interval: 1 is perfect and 0.5 is guessing. ${describeTest(result)}`}
      actions={
        views.length > 1 && (
          <Chooser label="Show" options={views} value={view?.value} onChange={choose} />
        )
      }
    >
      <AucTable labels={shown} people={annotators} />
      {toggle}
      <p className="muted small">
        A drop is from the model’s AUC on its own annotator’s answers. Those over {limit} are shown.{" "}
        {annotators.length > 2 &&
          "At most the six busiest annotators are compared, and not every two need have had the same units."}
      </p>
      {hasRole(project, "lead") && <LimitForm projectId={project.id} limit={limit} />}
    </Card>
  );
}
