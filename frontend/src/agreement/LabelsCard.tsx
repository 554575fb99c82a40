import { useState } from "react";

import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { asSentence } from "../overview/estimates";
import type { Board, LabelFigures } from "./board";
import { Chart } from "./charts/Chart";
import { drawIntervals } from "./charts/intervals";
import { SvgButton } from "./charts/paper";
import { Chooser } from "./Chooser";
import { CsvLink } from "./CsvLink";
import { BANDS, type Coefficient, COEFFICIENTS, hasSteps, optionsOf } from "./wording";

/** A longer tree no longer shows its weak labels at a glance. */
const LONG_TREE = 40;
const WEAKEST = 20;

const ORDERS = { tree: "As in the codebook", weakest: "Weakest first", moves: "Moves only" };

function weakestFirst(labels: LabelFigures[], coefficient: Coefficient): LabelFigures[] {
  const unknown = (label: LabelFigures) => Number(label.verdict === "unknown");
  const value = (label: LabelFigures) => label[coefficient].value ?? 2;
  return [...labels].sort((a, b) => unknown(a) - unknown(b) || value(a) - value(b));
}

export function LabelsCard({ board }: { board: Board }) {
  const { agreement, coefficient, bands } = board;
  const { labels } = agreement;
  const long = labels.length > LONG_TREE;
  const [chosen, choose] = useState<keyof typeof ORDERS>();
  const [all, setAll] = useState(false);
  const orders = optionsOf(ORDERS).filter(({ value }) => value !== "moves" || hasSteps(agreement));
  const order = orders.find(({ value }) => value === chosen)?.value ?? (long ? "weakest" : "tree");
  const foldable = long && order === "weakest";
  const shown = {
    tree: labels,
    moves: labels.filter(({ parent }) => parent === null),
    weakest: weakestFirst(labels, coefficient).slice(0, foldable && !all ? WEAKEST : undefined),
  }[order];

  const measure = COEFFICIENTS[coefficient];
  const methods = new Set(shown.flatMap((label) => label[coefficient].method ?? []));
  const notes = [
    `Each label is a yes or no for each of n ${agreement.spans ? "tokens" : "units"}.`,
    coefficient === "cohen" &&
      agreement.annotators > 2 &&
      shown.some(({ cohen }) => !cohen.method) &&
      "Kappa is the mean over pairs of annotators.",
    foldable && !all && `These are the ${WEAKEST} weakest of ${labels.length} labels.`,
    `The bands are ${BANDS[bands]}.`,
    shown.some((label) => label[coefficient].reason && label[coefficient].value !== null) &&
      "Hollow points and values in parentheses have too little data.",
    ...[...methods].map((method) => `† ${asSentence(method)}`),
  ].filter((note) => note !== false);
  const chart = {
    title: `${measure} by label, with 95% intervals`,
    draw: drawIntervals(board, shown, order !== "weakest"),
  };
  return (
    <Card
      title="Label by label"
      intro="Open a label for all its measures, or its count of disagreements for the units."
      actions={
        <>
          <Chooser label="Order" options={orders} value={order} onChange={choose} />
          <CsvLink board={board} table="labels" />
          <SvgButton board={board} name="labels" notes={notes} {...chart} />
        </>
      }
    >
      <Chart {...chart} />
      {foldable && (
        <div>
          <Button compact aria-expanded={all} onClick={() => setAll(!all)}>
            {all ? `Show the ${WEAKEST} weakest` : `Show all ${labels.length} labels`}
          </Button>
        </div>
      )}
      <p className="muted small">{notes.join(" ")}</p>
    </Card>
  );
}
