import { Kbd } from "../../components/Kbd";
import { keepFocus } from "../ChoiceRow";
import { NUMBERED } from "../choices";
import type { LayerKind, RowProps } from "./kind";
import { labels } from "./labels";

export const scale: LayerKind = { ...labels, chosen: "in row", none: undefined, Row };

function Row({ choices, value, suggestion, active, onChoose }: RowProps) {
  return (
    <div className="scale" role="radiogroup" aria-label={choices.layer.name}>
      {choices.offered.map((point, place) => (
        <button
          key={point.id}
          type="button"
          role="radio"
          aria-checked={value?.labels?.includes(point.id) ?? false}
          title={point.definition || undefined}
          onMouseDown={keepFocus}
          onClick={() => onChoose(point)}
        >
          <span className="choice-key" aria-hidden>
            {active && place < NUMBERED && <Kbd>{String(place + 1)}</Kbd>}
          </span>
          <span className="choice-box" />
          <bdi>{point.name}</bdi>
          {suggestion?.labels?.includes(point.id) && <span className="suggested">suggested</span>}
        </button>
      ))}
    </div>
  );
}
