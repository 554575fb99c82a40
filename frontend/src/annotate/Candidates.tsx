import type { CSSProperties } from "react";

import { Kbd } from "../components/Kbd";
import { formatShare } from "../text/numbers";
import { ChoiceRow, keepFocus } from "./ChoiceRow";
import type { Choices, Option } from "./choices";
import { kindOf } from "./kinds";
import type { Answer, Task } from "./task";
import type { Picker } from "./usePicker";

const MOST_ROWS = 6;

interface CandidatesProps {
  layers: readonly Choices[];
  task: Task;
  answer: Answer;
  picker: Picker;
  isChosen: (option: Option) => boolean;
  onChoose: (option: Option) => void;
  onNone: (choices: Choices) => void;
  onAdd: (() => void) | undefined;
}

/** The numbered labels, or what a search has found. Its height never changes. */
export function Candidates(props: CandidatesProps) {
  const { layers, task, answer, picker, isChosen, onChoose, onNone, onAdd } = props;
  const { active, searches, highlighted } = picker;
  const inList = layers.filter((each) => kindOf(each).chosen !== "in row");
  // A scale is answered in its own row, and meanwhile the list goes on showing another layer.
  const listed = inList.includes(active) ? active : inList[0];
  const rows = searches ? picker.rows : listed ? picker.rowsOf(listed) : [];
  const lengths = inList.map((each) => each.finest.length + (kindOf(each).none ? 1 : 0));
  const height = Math.min(Math.max(1, ...lengths), MOST_ROWS);
  return (
    <ul
      className="choices plain-list"
      aria-label="Labels"
      style={{ "--rows": height } as CSSProperties}
    >
      {rows.map((option) => {
        const { choices, label, digit } = option;
        const { labels, scores } = task.suggestion?.[choices.layer.id] ?? {};
        const score = scores?.find((scored) => scored.label === label.id)?.score ?? 0;
        const move = choices.moveOf(label)?.name ?? (choices !== listed && choices.layer.name);
        return (
          <ChoiceRow
            key={label.id}
            checked={isChosen(option)}
            highlighted={label === highlighted?.label}
            shortcut={digit}
            hue={choices.hues.get(label.id)}
            onToggle={() => onChoose(option)}
            onPoint={() => picker.point(label)}
            aside={
              <>
                {label.shortcut && <Kbd>{label.shortcut}</Kbd>}
                {labels?.includes(label.id) && <span className="suggested">suggested</span>}
                {score >= 0.01 && <span className="choice-score">{formatShare(score)}</span>}
              </>
            }
          >
            {move && <bdi className="choice-move">{move} / </bdi>}
            <bdi>{label.name}</bdi>
          </ChoiceRow>
        );
      })}
      {searches && rows.length === 0 && (
        <li className="choice muted">No label matches. Esc clears the search.</li>
      )}
      {searches && onAdd && (
        <li>
          <button
            type="button"
            className="choice add-label"
            onMouseDown={keepFocus}
            onClick={onAdd}
          >
            <span className="truncated">Add “{picker.query.trim()}” as a label</span>
            <Kbd>Shift Enter</Kbd>
          </button>
        </li>
      )}
      {!searches && listed && kindOf(listed).none && (
        <ChoiceRow
          shortcut={listed === active ? "0" : undefined}
          checked={answer[listed.layer.id]?.labels?.length === 0}
          onToggle={() => onNone(listed)}
        >
          No label applies
        </ChoiceRow>
      )}
    </ul>
  );
}
