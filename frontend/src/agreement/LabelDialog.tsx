import { Link } from "wouter";

import { Button, buttonClass } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { projectPath } from "../projects/addresses";
import { counted, formatCount } from "../text/numbers";
import { behindLabel, type Board, type LabelFigures } from "./board";
import { coefficientsOf, FigureTable, type Measures, percent } from "./FigureTable";
import { COEFFICIENTS, verdictName } from "./wording";

interface LabelDialogProps {
  board: Board;
  label: LabelFigures;
  onClose: () => void;
}

export function LabelDialog({ board, label, onClose }: LabelDialogProps) {
  const { spans, given_move, positives, disagreements } = label;
  const groups: [string, Measures][] = [
    [
      `As a yes or no for each ${spans ? "token" : "unit"}`,
      [
        ...coefficientsOf(label),
        ["Percent agreement", label.percent, percent],
        ["Positive agreement: yeses that the other gave too", label.positive, percent],
        ["Prevalence", label.prevalence, percent],
      ],
    ],
  ];
  if (spans) {
    const outOf = (count: number) => `${formatCount(count)} of ${counted(spans.spans, "span")}`;
    groups.push([
      "As spans",
      [
        [`Exact F1: ${outOf(spans.exact)}`, spans.exact_f1],
        [`Overlap F1: ${outOf(spans.overlapping)}`, spans.overlap_f1],
        ["Jaccard of characters", spans.jaccard],
      ],
    ]);
  }
  if (given_move) groups.push(["The step, where both gave its move", coefficientsOf(given_move)]);
  return (
    <Dialog wide title={label.path} onClose={onClose}>
      <p>
        <strong>{verdictName(label.verdict)}</strong>, by {COEFFICIENTS[board.coefficient]}. Given
        in {counted(positives, "unit")}, with disagreement in {formatCount(disagreements)}.
      </p>
      <div className="row spread">
        <div className="row">
          <Button variant="primary" onClick={() => board.showUnits(behindLabel(label))}>
            Show the units
          </Button>
          {disagreements > 0 && (
            <Link
              className={buttonClass()}
              href={projectPath(board.project.id, `discussion?label=${label.id}`)}
            >
              Discuss
            </Link>
          )}
        </div>
        <Button onClick={onClose}>Close</Button>
      </div>
      <FigureTable label="Measures" groups={groups} />
    </Dialog>
  );
}
