import { Kbd } from "../components/Kbd";
import { keepFocus } from "./ChoiceRow";
import type { Choices, Option } from "./choices";
import { kindOf } from "./kinds";
import type { Marking } from "./spans/useMarking";
import type { Answer, Task } from "./task";

interface LayerRowsProps {
  layers: readonly Choices[];
  active: Choices;
  task: Task;
  answer: Answer;
  marking: Marking;
  onActivate: (choices: Choices) => void;
  onChoose: (option: Option) => void;
}

/** Each layer's answer so far. A lone layer of labels needs no row: the list shows its ticks. */
export function LayerRows(props: LayerRowsProps) {
  const { layers, active, task, answer, marking, onActivate, onChoose } = props;
  if (layers.length === 1 && kindOf(active).chosen === "in list") return null;
  const alike = (a: Choices, b: Choices) =>
    (kindOf(a).chosen === "for words") === (kindOf(b).chosen === "for words");
  const peers = layers.filter((each) => alike(each, active));
  const next = peers.length > 1 && peers[(peers.indexOf(active) + 1) % peers.length];
  return (
    <div className="layer-rows">
      {layers.map((choices) => {
        const { id, name } = choices.layer;
        const { Row } = kindOf(choices);
        return (
          <div key={id} className="layer-row">
            <button
              type="button"
              className="layer-name"
              aria-current={choices === active}
              onMouseDown={keepFocus}
              onClick={() => onActivate(choices)}
            >
              <bdi className="truncated">{name}</bdi>
              {choices === next && <Kbd>;</Kbd>}
            </button>
            <div className="layer-answer">
              <Row
                {...{ choices, marking }}
                value={answer[id]}
                suggestion={task.suggestion?.[id]}
                active={choices === active}
                onChoose={(label) => onChoose({ choices, label })}
              />
            </div>
          </div>
        );
      })}
    </div>
  );
}
