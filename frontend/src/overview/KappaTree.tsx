import type { Api, Estimate } from "../api/types";
import { HueDot } from "../components/HueDot";
import { numeric, Table } from "../components/Table";
import { formatCount, formatScore } from "../text/numbers";
import { formatInterval, Reasons, reasonsOf, Undefined } from "./estimates";

/** Krippendorff's bounds for tentative and for reliable conclusions. */
const BOUNDS = [0.67, 0.8];

interface KappaTreeProps {
  labels: (Api["LabelFigures"] & { kappa: Estimate })[];
  hues: Map<number, number>;
}

export function KappaTree({ labels, hues }: KappaTreeProps) {
  const reasons = reasonsOf(labels.map((label) => label.kappa));
  const columns = [
    "Label",
    numeric("Kappa"),
    numeric("95% interval"),
    { title: "Plot from 0 to 1", content: <Axis /> },
    numeric("Given"),
    numeric("n"),
  ];
  return (
    <div className="kappa-tree stack tight">
      <Table label="Kappa by label" columns={columns}>
        {labels.map(({ id, name, parent, kappa, positives }) => (
          <tr key={id} className={parent === null ? "move" : "step"}>
            <th scope="row">
              {parent === null && <HueDot hue={hues.get(id)} />}
              <bdi>{name}</bdi>
            </th>
            <td className="number">
              {kappa.value === null ? (
                <Undefined estimate={kappa} reasons={reasons} />
              ) : (
                formatScore(kappa.value)
              )}
            </td>
            <td className="number muted">{formatInterval(kappa)}</td>
            <td className="kappa-plot">
              <IntervalPlot estimate={kappa} />
            </td>
            <td className="number muted">{formatCount(positives)}</td>
            <td className="number muted">{formatCount(kappa.n)}</td>
          </tr>
        ))}
      </Table>
      <p className="muted small">
        By convention, a kappa from 0.80 is reliable, and one from 0.67 allows tentative
        conclusions. Of the n units that were compared, “Given” counts those where anyone gave the
        label. The means leave out labels whose kappa is undefined.
      </p>
      <Reasons reasons={reasons} />
    </div>
  );
}

/** A kappa under 0 is drawn at 0; the cells beside the plot have its value. */
function across(kappa: number): string {
  return `${100 * Math.max(0, kappa)}%`;
}

function Axis() {
  return (
    <svg className="kappa-axis" aria-hidden>
      {[0, ...BOUNDS, 1].map((tick) => (
        <text key={tick} x={across(tick)} y="75%" textAnchor="middle">
          {Number.isInteger(tick) ? tick : formatScore(tick).slice(1)}
        </text>
      ))}
    </svg>
  );
}

function IntervalPlot({ estimate: { value, low, high } }: { estimate: Estimate }) {
  return (
    <svg aria-hidden>
      {[0, ...BOUNDS, 1].map((tick) => (
        <line
          key={tick}
          className={BOUNDS.includes(tick) ? "bound" : "grid"}
          x1={across(tick)}
          x2={across(tick)}
          y2="100%"
        />
      ))}
      {low !== null && high !== null && (
        <line className="interval" x1={across(low)} x2={across(high)} y1="50%" y2="50%" />
      )}
      {value !== null && <circle cx={across(value)} cy="50%" r={4} />}
    </svg>
  );
}
