import { useSchema } from "../api/queries";
import type { Api, Project } from "../api/types";
import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { ErrorState } from "../components/ErrorState";
import { HueDot } from "../components/HueDot";
import { Notice } from "../components/Notice";
import { ACTIONS, numeric, Table } from "../components/Table";
import { inUse } from "../labels/kinds";
import { EstimateCell, EstimateFigure, Reasons, reasonsOf } from "../overview/estimates";
import { BASES } from "../overview/scores";
import { huesOf } from "../styles/hues";
import { formatCount } from "../text/numbers";
import { useFinding } from "./finding";

const FIGURES = [
  { key: "auc", name: "AUC" },
  { key: "precision", name: "Precision" },
  { key: "recall", name: "Recall" },
  { key: "f1", name: "F1" },
] as const;

interface LayerScoresProps {
  project: Project;
  layer: Api["LayerScores"];
  wordsWithheld: boolean;
}

export function LayerScores({ project, layer, wordsWithheld }: LayerScoresProps) {
  const find = useFinding(project.id);
  const layers = useSchema(project.id).data?.layers ?? [];
  const hues = huesOf(layers.find(({ id }) => id === layer.id)?.labels ?? []);
  const spans = layer.kind === "spans";
  const figures = FIGURES.slice(spans ? 1 : 0);
  const scale = layer.kind === "scale";
  // Only the first layer can steer the batches.
  const steers = layer.id === layers[0]?.id && project.role === "lead";
  const reasons = reasonsOf(
    layer.labels.flatMap((row) => figures.flatMap(({ key }) => row[key] ?? [])),
  );
  const columns = [
    scale ? "Point" : "Label",
    ...figures.map(({ name }) => numeric(name)),
    numeric("n"),
    ...(spans ? [] : ["Words behind it"]),
    ...(steers ? [ACTIONS] : []),
  ];
  const named = layer.kind !== "labels" || inUse(layers).length > 1;
  const basis = BASES[layer.basis];

  return (
    <Card
      title={
        named ? `${layer.name}, ${scale ? "point by point" : "label by label"}` : "Label by label"
      }
      intro={`${basis ? `Basis: ${basis}, with 95% intervals. ` : ""}Precision is how often the model is right when it gives the label, and recall how many of the label’s cases it finds.${spans ? " A span counts only if it matches exactly." : ""}${scale ? " A neighbouring point counts as wrong." : ""}`}
    >
      {layer.precision && layer.recall && (
        <dl className="figures">
          <EstimateFigure name="Precision" estimate={layer.precision} />
          <EstimateFigure name="Recall" estimate={layer.recall} />
          <EstimateFigure name="F1" estimate={layer.f1} />
        </dl>
      )}
      {!spans && wordsWithheld && (
        <Notice>
          The words are withheld, because the model has learned a colleague’s answers to units that
          you may still be asked.
        </Notice>
      )}
      <ErrorState error={find.error} />
      <Table label={named ? `Scores of ${layer.name}` : "Scores by label"} columns={columns}>
        {layer.labels.map((row) => (
          <tr key={row.id} className={row.parent === null ? "move" : "step"}>
            <th scope="row">
              {row.parent === null && !scale && <HueDot hue={hues.get(row.id)} />}
              <bdi>{row.name}</bdi>
            </th>
            {figures.map(({ key }) => {
              const estimate = row[key];
              return estimate && <EstimateCell key={key} estimate={estimate} reasons={reasons} />;
            })}
            <td className="number muted">{formatCount(row.f1.n)}</td>
            {!spans && (
              <td className="label-words" dir="auto">
                {row.words?.slice(0, 8).join(" · ")}
              </td>
            )}
            {steers && (
              <td className="actions">
                <Button
                  compact
                  variant="quiet"
                  aria-label={`Find more of ${row.name}`}
                  busy={find.isPending || project.find_label === row.id}
                  onClick={() => find.mutate(row.id)}
                >
                  {project.find_label === row.id ? "Looking" : "Find more"}
                </Button>
              </td>
            )}
          </tr>
        ))}
      </Table>
      <Reasons reasons={reasons} />
      {layer.method && (
        <details>
          <summary className="small">What the recipe chose, for your methods section</summary>
          <pre className="model-method">{JSON.stringify(layer.method, null, 2)}</pre>
        </details>
      )}
    </Card>
  );
}
