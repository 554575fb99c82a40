import type { Api, Label } from "../api/types";
import { formatShare } from "../text/numbers";
import { ChoiceRow } from "./ChoiceRow";
import type { Choices } from "./choices";

interface CandidatesProps {
  choices: Choices;
  rows: readonly Label[];
  /** How many of the first rows have a digit. */
  digits: number;
  chosen: readonly number[];
  highlighted: Label | undefined;
  suggestion: Api["LayerSuggestion"] | undefined;
  onToggle: (label: Label) => void;
  onPoint: (label: Label) => void;
}

export function Candidates(props: CandidatesProps) {
  const { choices, rows, digits, chosen, highlighted, suggestion, onToggle, onPoint } = props;
  return rows.map((label, place) => {
    const move = choices.moveOf(label);
    const score = suggestion?.scores?.find((scored) => scored.label === label.id)?.score ?? 0;
    return (
      <ChoiceRow
        key={label.id}
        checked={chosen.includes(label.id)}
        highlighted={label === highlighted}
        shortcut={place < digits ? String(place + 1) : undefined}
        hue={choices.hues.get(label.id)}
        onToggle={() => onToggle(label)}
        onPoint={() => onPoint(label)}
        aside={
          <>
            {suggestion?.labels?.includes(label.id) && <span className="suggested">suggested</span>}
            {score >= 0.01 && <span className="choice-score">{formatShare(score)}</span>}
          </>
        }
      >
        {move && <bdi className="choice-move">{move.name} / </bdi>}
        <bdi>{label.name}</bdi>
      </ChoiceRow>
    );
  });
}
