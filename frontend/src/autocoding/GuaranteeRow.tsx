import type { Api } from "../api/types";
import { Badge } from "../components/Badge";
import type { Tone } from "../components/Notice";

import { counted, formatCount, formatShare } from "../text/numbers";
import type { Board } from "./board";
import { AdjudicationLink, AskButton } from "./Checks";
import { CountedCell } from "./CountedCell";
import { evidenceInWords, formatThreshold, mayFallShort } from "./wording";

type Guarantee = Api["Guarantee"];

const STATES: Record<Guarantee["state"], { name: string; tone: Tone }> = {
  certified: { name: "Meets the target", tone: "success" },
  unproven: { name: "Not shown yet", tone: "info" },
  failed: { name: "Failed its test", tone: "error" },
  too_few: { name: "Too few units to test", tone: "neutral" },
};

interface GuaranteeRowProps {
  board: Board;
  guarantee: Guarantee;
  reasons: string[];
  /** Of a step. */
  move?: Guarantee;
  /** Of a move: its steps that have no row. */
  folded?: number;
}

export function GuaranteeRow({ board, guarantee, reasons, move, folded }: GuaranteeRowProps) {
  const { name, label, state, passed, coded, proposed, recall, best_recall } = guarantee;
  return (
    <tr>
      <th scope="row" className={move ? "coding-step" : "coding-move"}>
        <bdi>{name}</bdi>
        {label === null && <small>{mayFallShort(board.hasSteps)}</small>}
        {folded ? (
          <small>
            {counted(folded, "step")} not shown{passed && ": the move is coded instead"}
          </small>
        ) : null}
      </th>
      <td>
        <Badge tone={STATES[state].tone}>{STATES[state].name}</Badge>
        {passed && (
          <small>
            Threshold {formatThreshold(passed.threshold)}: {evidenceInWords(passed)}
          </small>
        )}
        {!passed && move?.passed && <small>Its move is coded instead.</small>}
        {!passed && coded > 0 && <small>Coded only through its steps.</small>}
      </td>
      <td>
        <NextTest board={board} guarantee={guarantee} />
      </td>
      <td className="number">
        {formatCount(coded)}
        <small>of {formatCount(proposed)} proposed</small>
      </td>
      {coded ? (
        <CountedCell estimate={recall} reasons={reasons} />
      ) : (
        <td className="number muted">none</td>
      )}
      <CountedCell estimate={best_recall} reasons={reasons} />
    </tr>
  );
}

function NextTest({ board, guarantee }: { board: Board; guarantee: Guarantee }) {
  const { next, passed, label, path, worth_checking } = guarantee;
  if (!next) return null;
  const test = `Threshold ${formatThreshold(next.threshold)}: ${evidenceInWords(next)}`;
  if (next.failed) {
    return (
      <>
        {passed ? "A looser threshold failed" : "Final for this model and target"}
        <small>{test}</small>
      </>
    );
  }
  const unasked = next.missing - next.queued;
  // Any of the finest labels stands for all of them taken together.
  const asked = label ?? board.labels.at(-1)?.id ?? 0;
  return (
    <>
      <div className="row">
        {next.queued > 0 && <span>{counted(next.queued, "check")} queued</span>}
        {unasked > 0 && (
          <>
            <span>{counted(unasked, "check")} missing</span>
            <AskButton
              compact
              board={board}
              labels={[asked]}
              aria-label={`Ask for checks of ${path}`}
            >
              Ask
            </AskButton>
          </>
        )}
        {next.disputed > 0 && <AdjudicationLink project={board.project} cases={next.disputed} />}
      </div>
      <small>{test}</small>
      <small>
        Would cover {counted(next.proposals, "unit")}. Chance of passing:{" "}
        {formatShare(Math.min(next.chance, 0.99))}
        {worth_checking ? "." : ". Unlikely to save work."}
      </small>
    </>
  );
}
