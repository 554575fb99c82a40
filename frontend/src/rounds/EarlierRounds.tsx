import { Link } from "wouter";

import type { Api } from "../api/types";
import { Card } from "../components/Card";
import { numeric, Table } from "../components/Table";
import { projectPath } from "../projects/addresses";
import { formatMoment } from "../text/dates";
import { listed } from "../text/lists";
import { formatCount } from "../text/numbers";
import { overlapInWords, roundTitle } from "./wording";

export function EarlierRounds({
  projectId,
  rounds,
}: {
  projectId: number;
  rounds: Api["Round"][];
}) {
  return (
    <Card title="Earlier rounds" intro="Each opens its agreement.">
      <Table
        label="Earlier rounds"
        columns={[
          "Round",
          "Ended",
          "People",
          "Each unit by",
          numeric("Units"),
          numeric("By two or more"),
        ]}
      >
        {[...rounds].reverse().map((round) => (
          <tr key={round.number}>
            <th scope="row">
              <Link href={projectPath(projectId, `agreement?round=${round.number}`)}>
                <bdi>{roundTitle(round)}</bdi>
              </Link>
            </th>
            <td>{round.ended_at && formatMoment(round.ended_at)}</td>
            <td>
              <bdi>
                {listed(
                  round.people.map(({ name }) => name),
                  3,
                ) || "—"}
              </bdi>
            </td>
            <td>{overlapInWords(round.overlap, round.share, round.share_overlap)}</td>
            <td className="number">{formatCount(round.units)}</td>
            <td className="number">{formatCount(round.double_coded)}</td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}
