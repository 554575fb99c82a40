import { useState } from "react";
import { Link } from "wouter";

import { Badge } from "../components/Badge";
import { Button } from "../components/Button";
import { formatEstimate, formatInterval } from "../overview/estimates";
import { projectPath } from "../projects/addresses";
import { counted, formatCount } from "../text/numbers";
import { changeView } from "./address";
import { behindLabel, type Board, type LabelFigures, labelOf } from "./board";
import { Means } from "./Means";
import { describeBasis, describeVerdicts, VERDICTS } from "./wording";

const FEW_NAMES = 6;

export function Summary({ board }: { board: Board }) {
  const { agreement, coefficient, scope } = board;
  const { method } = agreement.fine.mean[coefficient];
  const [usable, firm] = agreement.bands.slice(-2).map(({ low }) => low);
  return (
    <section className="card stack" aria-label="Summary">
      <h2 className="agreement-answer">{describeVerdicts(agreement)}</h2>
      <div className="agreement-summary">
        <div className="stack">
          <Means agreement={agreement} coefficient={coefficient} />
          <dl className="verdicts">
            {VERDICTS.map(({ verdict, name, tone }) => {
              const labels = agreement.labels.filter((label) => label.verdict === verdict);
              return (
                labels.length > 0 && (
                  <div key={verdict}>
                    <dt>
                      <Badge tone={tone}>{name}</Badge>
                    </dt>
                    <Names board={board} labels={labels} />
                  </div>
                )
              );
            })}
          </dl>
        </div>
        <ToDiscuss board={board} />
      </div>
      <p className="muted small">
        {describeBasis(agreement)}{" "}
        {agreement.basis === "reference" && (
          <>
            A small sample can miss a confusion, so also{" "}
            <button
              type="button"
              className="opener"
              onClick={() => changeView({ basis: "double_coded" })}
            >
              look at all double-coded units
            </button>
            .{" "}
          </>
        )}
        {method && `The kappas are ${method}. `}
        {scope.annotators?.length === 1 &&
          "These are the units that the chosen annotator answered; add another to compare only those two. "}
        Intervals are 95%. Reliable means at least {firm}, with an interval that stays at or above{" "}
        {usable}; not reliable means under {usable}, before rounding.{" "}
        <button
          type="button"
          className="opener"
          onClick={() => board.showUnits({ title: "All labels" })}
        >
          Show the units
        </button>
      </p>
    </section>
  );
}

function Names({ board, labels }: { board: Board; labels: LabelFigures[] }) {
  const [all, setAll] = useState(false);
  const more = labels.length - FEW_NAMES;
  return (
    <dd>
      {(all || more < 2 ? labels : labels.slice(0, FEW_NAMES)).map((label) => (
        <button
          key={label.id}
          type="button"
          className="label-name"
          onClick={() => board.showLabel(label)}
        >
          <bdi>{label.path}</bdi>
        </button>
      ))}
      {more >= 2 && (
        <Button compact variant="quiet" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? "Fewer" : `${formatCount(more)} more`}
        </Button>
      )}
    </dd>
  );
}

function ToDiscuss({ board }: { board: Board }) {
  const { project, agreement, coefficient } = board;
  const labels = agreement.discuss.flatMap((id) => labelOf(board, id) ?? []);
  return (
    <div className="to-discuss stack tight">
      <h3>Discuss next</h3>
      {labels.length === 0 ? (
        <p className="muted small">
          {agreement.labels.every(({ verdict }) => verdict === "unknown")
            ? "It is too early to tell. Have more units answered by two people."
            : "Nothing stands out among the labels that have enough data."}
        </p>
      ) : (
        <ol className="bullets stack tight" aria-label="Discuss next">
          {labels.map((label) => (
            <li key={label.id}>
              <Link href={projectPath(project.id, `discussion?label=${label.id}`)}>
                <bdi>{label.path}</bdi>
              </Link>
              <p className="muted small">
                {formatEstimate(label[coefficient])}, {formatInterval(label[coefficient])} ·{" "}
                <button
                  type="button"
                  className="opener"
                  onClick={() => board.showUnits(behindLabel(label))}
                >
                  {counted(label.disagreements, "disagreement")}
                </button>
              </p>
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}
