import type { Api, Estimate } from "../api/types";
import { Card } from "../components/Card";
import { Figure } from "../components/Figure";
import { numeric, Table } from "../components/Table";
import { EstimateValue, formatInterval, Reasons, reasonsOf } from "../overview/estimates";
import { counted, formatCount, formatShare } from "../text/numbers";
import { type Behind, behindLabel, type Board } from "./board";
import { CsvLink } from "./CsvLink";
import { COEFFICIENTS } from "./wording";

const OUTCOMES = {
  correct: "Identical",
  wrong_span: "Other bounds",
  wrong_label: "Other label",
  both_wrong: "Both differ",
  unnecessary: "Only the second",
  missing: "Only the first",
};

function cellsOf(tokens: Estimate, spans: Api["SpanFigures"]): [Estimate, string][] {
  const outOf = (count: number) => `${formatCount(count)} of ${counted(spans.spans, "span")}`;
  return [
    [tokens, counted(tokens.n, "token")],
    [spans.exact_f1, outOf(spans.exact)],
    [spans.overlap_f1, outOf(spans.overlapping)],
    [spans.jaccard, counted(spans.jaccard.n, "unit")],
  ];
}

export function SpansCard({ board, overall }: { board: Board; overall: Api["SpanFigures"] }) {
  const { agreement, coefficient } = board;
  const rows: { behind: Behind; cells: [Estimate, string][] }[] = agreement.labels.flatMap(
    (label) =>
      label.spans
        ? { behind: behindLabel(label), cells: cellsOf(label[coefficient], label.spans) }
        : [],
  );
  if (rows.length > 1) {
    rows.unshift({
      behind: { title: "All labels" },
      cells: cellsOf(agreement.fine[coefficient], overall),
    });
  }
  const reasons = reasonsOf(rows.flatMap(({ cells }) => cells.map(([estimate]) => estimate)));
  const columns = [`${COEFFICIENTS[coefficient]} on tokens`, "Exact F1", "Overlap F1", "Jaccard"];
  return (
    <Card
      title="Spans"
      intro="People can agree on most tokens and still seldom mark the same span. Exact F1 asks for the same bounds, overlap F1 for any shared character. Jaccard is the characters that all marked, over those that anyone did."
      actions={<CsvLink board={board} table="labels" />}
    >
      <Table label="Agreement on spans" columns={["Label", ...columns.map(numeric)]}>
        {rows.map(({ behind, cells }) => (
          <tr key={behind.query?.label ?? "all"}>
            <th scope="row">
              <button type="button" className="opener" onClick={() => board.showUnits(behind)}>
                <bdi>{behind.title}</bdi>
              </button>
            </th>
            {cells.map(([estimate, counts], place) => (
              <td key={place} className="number estimate">
                <EstimateValue estimate={estimate} reasons={reasons} />
                <small>{formatInterval(estimate)}</small>
                <small>{counts}</small>
              </td>
            ))}
          </tr>
        ))}
      </Table>
      <Reasons reasons={reasons} />
      {agreement.outcomes && <Outcomes counts={agreement.outcomes} />}
    </Card>
  );
}

function Outcomes({ counts }: { counts: Record<string, number> }) {
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  return (
    <div className="stack tight">
      <h3>How the spans of each two annotators match</h3>
      <dl className="figures">
        {Object.entries(OUTCOMES).map(([kind, name]) => (
          <Figure key={kind} name={name} value={formatCount(counts[kind] ?? 0)}>
            {formatShare((counts[kind] ?? 0) / (total || 1))} · {kind.replace("_", " ")}
          </Figure>
        ))}
      </dl>
      <p className="muted small">
        The usual names, under each count, take the first annotator of a pair as the standard. That
        does not make them right.
      </p>
    </div>
  );
}
