import type { ReactNode } from "react";

import type { Api } from "../api/types";
import { numeric, Table } from "../components/Table";
import { formatAmount } from "../cost/amounts";
import { Reasons, reasonsOf } from "../overview/estimates";
import { formatCount, formatScore, formatShare } from "../text/numbers";
import type { Board } from "./board";
import { CountedCell } from "./CountedCell";

type Outcome = Api["CodingOutcome"];

export function OutcomeTable({ board: { plan, hasSteps } }: { board: Board }) {
  const { now, hoped, best_guess: best } = plan;
  const hopes = plan.guarantees.some((each) => each.worth_checking);
  const columns: Record<string, Outcome> = {
    Now: now,
    ...(hopes && { "If the checks pass": hoped }),
    "At the best guess": best,
  };
  const outcomes = Object.values(columns);
  const reasons = reasonsOf(outcomes.flatMap((o) => [o.hours, o.move_recall, o.step_recall]));

  const row = (name: string, cell: (outcome: Outcome, key: number) => ReactNode) => (
    <tr>
      <th scope="row">{name}</th>
      {outcomes.map(cell)}
    </tr>
  );
  const count = (name: string, field: "units" | "move_only" | "left") =>
    row(name, (outcome, key) => (
      <td key={key} className="number estimate">
        {formatCount(outcome[field])}
        {field === "units" && <small>{formatShare(outcome.units / plan.pool)}</small>}
      </td>
    ));
  const recall = (name: string, field: "move_recall" | "step_recall") =>
    row(name, (outcome, key) => {
      const [value, most] = [outcome[field].value, best[field].value];
      return (
        <CountedCell key={key} estimate={outcome[field]} reasons={reasons}>
          {outcome !== best && value !== null && most !== null && (
            <small>{formatScore(most - value)} given up</small>
          )}
        </CountedCell>
      );
    });
  return (
    <>
      <Table label="What it would code" columns={["Outcome", ...Object.keys(columns).map(numeric)]}>
        {count("Units that get a code", "units")}
        {hasSteps && count("Of those, only their move", "move_only")}
        {count("Units left for people", "left")}
        {row("Hours left for people", (outcome, key) => (
          <CountedCell key={key} estimate={outcome.hours} {...{ reasons }} format={formatAmount} />
        ))}
        {hasSteps && recall("Recall of moves", "move_recall")}
        {recall(hasSteps ? "Recall of steps" : "Recall", "step_recall")}
      </Table>
      <p className="muted small">
        Recall is the share of people’s labels in the reference sample that the auto-codes would
        find. What is given up against the best guess is the price of the guarantee. Units left
        include the rest of the reference sample.
        {plan.other_layers && " This project’s other layers still need people for every unit."}
      </p>
      <Reasons reasons={reasons} />
    </>
  );
}
