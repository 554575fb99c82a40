import "../corpus/picker.css";

import { useState } from "react";

import { Chart } from "../agreement/charts/Chart";
import type { Api } from "../api/types";
import { Card } from "../components/Card";
import { Loaded } from "../components/Loaded";
import { numeric, Table } from "../components/Table";
import { Picker } from "../corpus/Picker";
import { Reasons, reasonsOf } from "../overview/estimates";
import { formatCount } from "../text/numbers";
import type { Board } from "./board";
import { CountedCell } from "./CountedCell";
import { drawCurve, floorFor, plotted } from "./drawCurve";
import { useCurves } from "./requests";
import { formatPrecision, formatThreshold } from "./wording";

export function CurveCard({ board: { project, model, plan, labels, hasSteps } }: { board: Board }) {
  const [label, choose] = useState<number>();
  const query = useCurves(project.id, model, label);
  const titles = {
    moves: hasSteps ? "All moves" : "All labels",
    steps: "All steps",
    label: labels.find(({ id }) => id === label)?.path ?? "One label",
  };
  return (
    <Card
      title="Precision against coverage"
      intro="The more the model codes, the more often it is wrong. Measured on the reference sample, with a 95% band and hollow points where cases are few. This is a guide, not a guarantee."
      actions={
        <Picker
          name="Label"
          entries={labels.map(({ id, path }) => ({ value: id, label: path }))}
          value={label}
          onChange={choose}
        />
      }
    >
      <Loaded query={query}>
        {(curves) => (
          <div className="coding-pair" aria-busy={query.isPlaceholderData}>
            {curves.map((curve) => (
              <figure key={curve.of} className="stack tight">
                <figcaption dir="auto">{titles[curve.of]}</figcaption>
                {plotted(curve).length > 0 ? (
                  <>
                    <Chart
                      title={`Precision against coverage: ${titles[curve.of]}`}
                      draw={drawCurve(curve, plan.target, floorFor(curves, plan.target))}
                    />
                    <Points curve={curve} title={titles[curve.of]} />
                  </>
                ) : (
                  <p className="muted">
                    Undefined:{" "}
                    {curve.points.at(-1)?.precision.reason ??
                      "no unanswered unit has such a proposal"}
                    .
                  </p>
                )}
              </figure>
            ))}
          </div>
        )}
      </Loaded>
    </Card>
  );
}

function Points({ curve: { points }, title }: { curve: Api["Curve"]; title: string }) {
  const reasons = reasonsOf(points.flatMap(({ precision, recall }) => [precision, recall]));
  return (
    <details>
      <summary className="small">As a table</summary>
      <Table
        label={title}
        columns={["Threshold", ...["Units", "Precision", "Recall"].map(numeric)]}
      >
        {points.map(({ threshold, units, precision, recall }) => (
          <tr key={threshold}>
            <th scope="row">{formatThreshold(threshold)}</th>
            <td className="number">{formatCount(units)}</td>
            <CountedCell estimate={precision} reasons={reasons} format={formatPrecision} />
            <CountedCell estimate={recall} reasons={reasons} />
          </tr>
        ))}
      </Table>
      <Reasons reasons={reasons} />
    </details>
  );
}
