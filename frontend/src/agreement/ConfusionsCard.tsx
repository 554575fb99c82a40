import { useState } from "react";

import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { numeric, Table } from "../components/Table";
import { formatCount } from "../text/numbers";
import { type Board, labelOf } from "./board";
import { CsvLink } from "./CsvLink";

const FEW_PAIRS = 5;

export function ConfusionsCard({ board }: { board: Board }) {
  const [all, setAll] = useState(false);
  const { confusions, spans, labels } = board.agreement;
  if (labels.length < 2) return null;
  const pathOf = (id: number) => labelOf(board, id)?.path ?? "";
  const count = numeric(spans ? "Pairs of tokens" : "Pairs of answers");
  return (
    <Card
      title="Most confused labels"
      intro={
        confusions.length > 0
          ? "One person gave one, and another the other. A rule that tells them apart helps both."
          : "Nobody gave one label where a colleague gave another instead."
      }
      actions={
        confusions.length > 0 && (
          <>
            {confusions.length > FEW_PAIRS && (
              <Button compact variant="quiet" aria-expanded={all} onClick={() => setAll(!all)}>
                {all ? "Show fewer" : `Show ${confusions.length}`}
              </Button>
            )}
            <CsvLink board={board} table="confusions" />
          </>
        )
      }
    >
      {confusions.length > 0 && (
        <Table label="Confused pairs" columns={["Labels", count]}>
          {confusions.slice(0, all ? undefined : FEW_PAIRS).map(({ first, second, pairs }) => {
            const title = `${pathOf(first)} or ${pathOf(second)}`;
            const query = { label: first, other: second };
            return (
              <tr key={`${first} ${second}`}>
                <th scope="row">
                  <button
                    type="button"
                    className="opener"
                    onClick={() => board.showUnits({ title, query })}
                  >
                    <bdi>{pathOf(first)}</bdi> <span className="muted">or</span>{" "}
                    <bdi>{pathOf(second)}</bdi>
                  </button>
                </th>
                <td className="number">{formatCount(pairs)}</td>
              </tr>
            );
          })}
        </Table>
      )}
    </Card>
  );
}
