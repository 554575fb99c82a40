import { useState } from "react";

import { SheetButton } from "../agreement/charts/sheet";
import { Chooser } from "../agreement/Chooser";
import { optionsOf } from "../agreement/wording";
import type { Api } from "../api/types";
import { Card } from "../components/Card";
import { numeric, Table } from "../components/Table";
import { useFold } from "../components/useFold";
import { Reasons, reasonsOf } from "../overview/estimates";
import { numbersOf, SHARE_COLUMNS, ShareCell } from "./ShareCell";
import { drawShares, Picture } from "./shares";
import { TableLink } from "./TableLink";
import { describeBasis, describeCoverage, formatPercent, isCensus, type Result } from "./wording";

const MOST_ROWS = 32;
const ORDERS = { tree: "As in the codebook", commonest: "Commonest first", moves: "Moves only" };
const TITLE = "How common each label is";
const MARKS =
  "Report the corrected share. The sample alone is usually less exact, and the plain count repeats the model’s mistakes.";

type Label = Api["Prevalence"];

export function PrevalenceCard({ projectId, result }: { projectId: number; result: Result }) {
  const { labels } = result;
  const [order, setOrder] = useState<keyof typeof ORDERS>("tree");
  const nested = labels.some(({ parent }) => parent !== null);
  const size = (label: Label) => label.prevalence.value ?? label.counted;
  const ordered = {
    tree: labels,
    moves: labels.filter(({ parent }) => parent === null),
    commonest: [...labels].sort((a, b) => size(b) - size(a)),
  }[order];
  const { shown, toggle } = useFold(ordered, MOST_ROWS);

  const census = isCensus(result);
  const asTree = nested && order === "tree";
  const draw = drawShares({
    axis: "Share of units",
    columns: SHARE_COLUMNS,
    rows: shown.map((label) => ({
      name: asTree ? label.name : label.path,
      level: asTree ? (label.parent === null ? "move" : "step") : undefined,
      estimate: label.prevalence,
      numbers: numbersOf(label.prevalence),
      ...(census ? {} : { sampleAlone: label.sample_alone, plainCount: label.counted }),
    })),
  });
  const part =
    shown.length < ordered.length && `These are ${shown.length} of ${ordered.length} labels.`;
  const caption = [describeBasis(result), describeCoverage(result), part].filter(Boolean).join(" ");
  return (
    <Card
      title={TITLE}
      intro={describeBasis(result)}
      actions={
        <>
          <Chooser
            label="Order"
            options={optionsOf(ORDERS).filter(({ value }) => nested || value !== "moves")}
            value={order}
            onChange={setOrder}
          />
          <TableLink projectId={projectId} layer={result.layer} />
          <SheetButton name="findings-prevalence" title={TITLE} caption={caption} draw={draw} />
        </>
      }
    >
      <Picture title={`${TITLE}. The table below has the figures.`} draw={draw} />
      {toggle}
      {!census && <p className="muted small">{MARKS}</p>}
      <details>
        <summary className="small">All figures, as a table</summary>
        <PrevalenceTable labels={ordered} />
      </details>
    </Card>
  );
}

const FIGURES = ["Corrected", "Sample alone", "Plain count (uncorrected)"];

function PrevalenceTable({ labels }: { labels: Label[] }) {
  const reasons = reasonsOf(labels.flatMap((label) => [label.prevalence, label.sample_alone]));
  return (
    <div className="stack tight">
      <Table label="Share of units by label" columns={["Label", ...FIGURES.map(numeric)]}>
        {labels.map((label) => (
          <tr key={label.id}>
            <th scope="row">
              <bdi>{label.path}</bdi>
            </th>
            <ShareCell estimate={label.prevalence} reasons={reasons} />
            <ShareCell estimate={label.sample_alone} reasons={reasons} />
            <td className="number muted">{formatPercent(label.counted)}</td>
          </tr>
        ))}
      </Table>
      <Reasons reasons={reasons} />
    </div>
  );
}
