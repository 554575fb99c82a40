import type { ReactNode } from "react";

import type { Draw } from "../agreement/charts/Chart";
import { SheetButton } from "../agreement/charts/sheet";
import { Badge } from "../components/Badge";
import { Card } from "../components/Card";
import { useFold } from "../components/useFold";
import { counted, formatCount } from "../text/numbers";
import { drawHeat, type Heat, HeatTable } from "./heat";
import { drawShares, Picture } from "./shares";
import { formatPercent, type Result, UNCORRECTED } from "./wording";

const FIFTHS = ["First fifth", "Second", "Middle", "Fourth", "Last fifth"];
const MOST_ROWS = 20;
const MOST_COLUMNS = 12;

function sum(counts: number[]): number {
  return counts.reduce((total, count) => total + count, 0);
}

/** Where every document is one unit, they would repeat the shares above, or be empty. */
export function LayoutCards({ result }: { result: Result }) {
  if (result.longer_documents === 0) return null;
  return (
    <>
      <Documents result={result} />
      <Positions result={result} />
      <Sequences result={result} />
    </>
  );
}

interface CountCardProps {
  name: string;
  title: string;
  intro: string;
  draw: Draw;
  children: ReactNode;
}

function CountCard({ name, title, intro, draw, children }: CountCardProps) {
  return (
    <Card
      title={title}
      intro={intro}
      actions={
        <>
          <Badge tone="warning">Uncorrected</Badge>
          <SheetButton
            name={`findings-${name}`}
            title={`${title} (uncorrected)`}
            caption={`${intro} ${UNCORRECTED}`}
            draw={draw}
          />
        </>
      }
    >
      {children}
      <p className="muted small">{UNCORRECTED}</p>
    </Card>
  );
}

function Documents({ result: { moves, documents } }: { result: Result }) {
  const { shown, toggle } = useFold(moves, MOST_ROWS);
  const rows = shown.map(({ name, documents: having }) => ({
    name,
    bar: having / documents,
    numbers: [formatPercent(having / documents), formatCount(having)],
  }));
  const draw = drawShares({ axis: "Share of documents", columns: ["Share", "Documents"], rows });
  return (
    <CountCard
      name="documents"
      title="Documents that have each move"
      intro={`Of ${counted(documents, "document")}. One wrong guess is enough to count a document, so long ones can be overcounted.`}
      draw={draw}
    >
      <Picture
        title={rows.map(({ name, bar }) => `${name}: ${formatPercent(bar)}`).join(", ")}
        draw={draw}
      />
      {toggle}
    </CountCard>
  );
}

function Positions({ result: { moves, longer_documents } }: { result: Result }) {
  const { shown, toggle } = useFold(moves, MOST_ROWS);
  const title = "Where moves sit in a document";
  const heat: Heat = {
    corner: "Move",
    columns: FIFTHS,
    rows: shown.map(({ name, positions }) => ({ name, counts: positions, total: sum(positions) })),
  };
  return (
    <CountCard
      name="positions"
      title={title}
      intro={`How each move’s n units are spread from start to end, in the ${counted(longer_documents, "document")} with more than one unit.`}
      draw={drawHeat(heat)}
    >
      <HeatTable label={title} heat={heat} />
      {toggle}
    </CountCard>
  );
}

function Sequences({ result: { moves } }: { result: Result }) {
  const title = "Which move follows which";
  const commonest = [...moves]
    .sort((a, b) => sum(b.positions) - sum(a.positions))
    .slice(0, MOST_COLUMNS);
  const kept = moves.filter((move) => commonest.includes(move));
  const heat: Heat = {
    corner: "After this move",
    columns: kept.map(({ name }) => name),
    rows: kept.map(({ name, followed_by }) => ({
      name,
      counts: kept.map((next) => followed_by[moves.indexOf(next)] ?? 0),
      total: sum(followed_by),
    })),
  };
  const part = kept.length < moves.length ? ` These are the ${kept.length} commonest moves.` : "";
  return (
    <CountCard
      name="sequences"
      title={title}
      intro={`Read along a row: of the n moves that come in the very next unit, the share that is each column’s.${part}`}
      draw={drawHeat(heat)}
    >
      <HeatTable label={title} heat={heat} />
    </CountCard>
  );
}
