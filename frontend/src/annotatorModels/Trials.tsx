import type { Api } from "../api/types";
import { Badge } from "../components/Badge";
import { numeric, Table } from "../components/Table";
import { EstimateCell, Reasons, reasonsOf } from "../overview/estimates";
import { counted, formatCount } from "../text/numbers";
import { nameOf } from "./wording";

const COLUMNS = ["Trained on", numeric("Mean AUC"), numeric("F1"), numeric("n")];

interface TrialsProps {
  result: Api["ComparisonResult"];
  teachers: Api["Teachers"];
}

export function Trials({ result: { trials, annotators, chosen_on }, teachers }: TrialsProps) {
  const reasons = reasonsOf(trials.flatMap(({ auc, f1 }) => [auc, f1]));
  return (
    <div className="trials stack tight">
      <Table label="Scores of each way of training" columns={COLUMNS}>
        {trials.map(({ teaching, annotator, auc, f1 }) => (
          <tr key={`${teaching} ${annotator}`}>
            <th scope="row">
              <bdi>
                {teaching === "final" && "Final labels"}
                {teaching === "hybrid" && "Hybrid, as proposed"}
                {teaching === "annotator" && `${nameOf(annotators, annotator)} alone`}
              </bdi>{" "}
              {teaching === teachers.teaching && annotator === teachers.annotator && (
                <Badge tone="info">In use</Badge>
              )}
            </th>
            <EstimateCell estimate={auc} reasons={reasons} />
            <EstimateCell estimate={f1} reasons={reasons} />
            <td className="number muted">{formatCount(f1.n)}</td>
          </tr>
        ))}
      </Table>
      <Reasons reasons={reasons} />
      <p className="muted small">
        Scored against the final labels, with 95% intervals. The hybrid was chosen on{" "}
        {counted(chosen_on, "other unit")}, and its score leaves out any overrides. Where the
        intervals largely overlap, there is little reason to leave the final labels.
      </p>
    </div>
  );
}
