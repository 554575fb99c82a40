import type { Api } from "../api/types";
import { Badge } from "../components/Badge";
import { WideTable } from "../components/WideTable";
import {
  EstimateValue,
  formatEstimate,
  formatInterval,
  Reasons,
  reasonsOf,
  Undefined,
} from "../overview/estimates";
import { formatCount } from "../text/numbers";

interface AucTableProps {
  labels: Api["ComparedLabel"][];
  people: Api["ModelledAnnotator"][];
}

export function AucTable({ labels, people }: AucTableProps) {
  const reasons = reasonsOf(labels.flatMap(({ cells }) => cells.map(({ auc }) => auc)));
  const tested = people.map(({ name }) => `On ${name}’s answers`);
  return (
    <>
      <WideTable label="AUC by label" columns={["Model of", ...tested]}>
        {labels.map((label) => (
          <LabelRows key={label.id} {...{ label, people, reasons }} />
        ))}
      </WideTable>
      <Reasons reasons={reasons} />
    </>
  );
}

interface LabelRowsProps extends Pick<AucTableProps, "people"> {
  label: Api["ComparedLabel"];
  reasons: string[];
}

function LabelRows({ label, people, reasons }: LabelRowsProps) {
  const { path, parent, standing, cells } = label;
  const tested = cells.some(({ auc }) => auc.value !== null);
  return (
    <>
      <tr className={parent === null ? "auc-move" : "auc-step"}>
        <th scope="row" colSpan={people.length + 1}>
          <bdi>{path}</bdi> {standing === "flagged" && <Badge tone="warning">Flagged</Badge>}
          {standing === "unsure" && <Badge>Unsure</Badge>}
          {!tested && cells[0] && <Undefined estimate={cells[0].auc} reasons={reasons} />}
        </th>
      </tr>
      {tested &&
        people.map((person) => (
          <tr key={person.id} className="auc-model">
            <th scope="row" className="muted">
              <span className="visually-hidden">{path}, model of </span>
              <bdi>{person.name}</bdi>
            </th>
            {people.map(({ id }) => {
              const cell = cells.find(
                ({ model, answers }) => model === person.id && answers === id,
              );
              return cell ? <AucCell key={id} cell={cell} reasons={reasons} /> : <td key={id} />;
            })}
          </tr>
        ))}
    </>
  );
}

function AucCell({ cell, reasons }: { cell: Api["AucCell"]; reasons: string[] }) {
  const { auc, drop, standing } = cell;
  return (
    <td className={`auc-${standing ?? "own"}`}>
      <EstimateValue estimate={auc} reasons={reasons} /> <small>{formatInterval(auc)}</small>{" "}
      {!drop && <small>own · n = {formatCount(auc.n)}</small>}
      {drop && (standing === "flagged" || standing === "unsure") && (
        <span className="auc-drop">
          <small>
            {standing === "unsure" ? "unsure drop" : "drop"} {formatEstimate(drop)}
          </small>{" "}
          <small>({formatInterval(drop)})</small>
        </span>
      )}
    </td>
  );
}
