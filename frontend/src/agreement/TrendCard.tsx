import { useState } from "react";
import { Link } from "wouter";

import { Card } from "../components/Card";
import { Loaded } from "../components/Loaded";
import { Picker } from "../corpus/Picker";
import { isThin } from "../overview/estimates";
import { projectPath } from "../projects/addresses";
import { counted } from "../text/numbers";
import { type Board, labelOf } from "./board";
import { Chart } from "./charts/Chart";
import { SvgButton } from "./charts/paper";
import { drawTrend } from "./charts/trend";
import { CsvLink } from "./CsvLink";
import { useTrend } from "./requests";
import { BANDS, BASES, COEFFICIENTS, hasSteps } from "./wording";

export function TrendCard({ board }: { board: Board }) {
  const { project, agreement, scope, coefficient, bands } = board;
  const [chosen, choose] = useState<number>();
  const label = labelOf(board, chosen);
  const query = useTrend(project.id, scope, label?.id);
  const rounds = query.data ?? [];
  const subject = label
    ? `for ${label.path}`
    : `as the mean over ${hasSteps(agreement) ? "steps" : "labels"}`;
  const chart = {
    title: `${COEFFICIENTS[coefficient]} by round, ${subject}, with 95% intervals`,
    draw: drawTrend(board, rounds, label),
  };
  const notes = [
    "A unit belongs to the round of its last compared answer.",
    label ? "" : "Each round’s mean is over the labels that have enough data in that round.",
    `The bands are ${BANDS[bands]}.`,
    rounds.some((round) => isThin(round[coefficient])) ? "Hollow points have too little data." : "",
  ];
  const units = rounds.reduce((sum, round) => sum + round.units, 0);
  const compared = rounds.filter((round) => round.units > 0);
  const basis = `${BASES[agreement.basis]}: ${counted(units, "unit")} in ${counted(compared.length, "round")}.`;
  return (
    <Card
      title="Round by round"
      intro={`${COEFFICIENTS[coefficient]}, ${subject}. Open a round for its units.`}
      actions={
        <>
          <Picker
            name="Label"
            entries={agreement.labels.map(({ id, path }) => ({ value: id, label: path }))}
            value={label?.id}
            onChange={choose}
          />
          <CsvLink board={board} table="rounds" label={label?.id} />
          {query.data && (
            <SvgButton board={board} name="rounds" notes={notes} basis={basis} {...chart} />
          )}
        </>
      }
    >
      <div className="trend stack">
        <Loaded query={query}>
          {() => (
            <>
              <Chart {...chart} />
              <p className="muted small">
                {rounds.length > 1 ? (
                  notes.join(" ")
                ) : (
                  <>
                    There is one round so far. A{" "}
                    <Link href={projectPath(project.id, "rounds")}>new round</Link> after each
                    discussion shows whether it helped.
                  </>
                )}
              </p>
              {agreement.basis === "reference" && rounds.at(-1)?.units === 0 && (
                <p className="muted small">
                  The reference sample is answered early, so later rounds may have none of it. To
                  follow them, set the basis to all double-coded units.
                </p>
              )}
            </>
          )}
        </Loaded>
      </div>
    </Card>
  );
}
