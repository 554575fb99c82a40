import { memo, type MouseEvent, useLayoutEffect, useRef } from "react";

import type { Label } from "../api/types";
import { Kbd } from "../components/Kbd";
import { hueStyle } from "../styles/hues";
import { keepFocus } from "./ChoiceRow";
import type { Choices } from "./choices";

interface LabelTreePanelProps {
  choices: Choices;
  chosen: readonly number[];
  /** The label that is kept in view. By default, the last one chosen. */
  inView?: number;
  onToggle?: (label: Label) => void;
  onPoint: (label: Label) => void;
}

/** A layer's whole tree, always in the same order. */
export function LabelTreePanel(props: LabelTreePanelProps) {
  const { choices, chosen, inView = chosen.at(-1), onToggle, onPoint } = props;
  const tree = useRef<HTMLElement>(null);

  useLayoutEffect(() => {
    const label = tree.current?.querySelector(`[data-label="${inView ?? ""}"]`);
    if (!tree.current || !label) return;
    // Where the tree is under the unit, `scrollIntoView` would take the unit off the screen.
    const [frame, row] = [tree.current.getBoundingClientRect(), label.getBoundingClientRect()];
    const by = Math.min(row.top - frame.top, 0) || Math.max(row.bottom - frame.bottom, 0);
    if (by) tree.current.scrollTop += by;
  }, [inView]);

  // One handler for all, so that a new unit redraws only the moves whose ticks have changed.
  const forLabel = (act?: (label: Label) => void) => (event: MouseEvent) => {
    const id = (event.target as Element).closest<HTMLElement>("[data-label]")?.dataset.label;
    const label = choices.byId.get(Number(id));
    if (label) act?.(label);
  };
  const ticked = choices.known(chosen);
  return (
    <section
      ref={tree}
      className="panel-tree"
      aria-label="All labels"
      tabIndex={0}
      onClick={forLabel(onToggle ?? onPoint)}
      onMouseMove={forLabel(onPoint)}
    >
      {choices.offered
        .filter((label) => label.parent === null)
        .map((move) => {
          const own = ticked.filter(({ id, parent }) => move.id === (parent ?? id));
          return (
            <Move
              key={move.id}
              choices={choices}
              move={move}
              ticked={own.map(({ id }) => id).join()}
            />
          );
        })}
    </section>
  );
}

const Move = memo(function Move(props: { choices: Choices; move: Label; ticked: string }) {
  const { choices, move, ticked } = props;
  return (
    <div
      className={choices.layer.kind === "scale" ? "unhued" : "hued"}
      style={hueStyle(choices.hues.get(move.id))}
    >
      {[move, ...choices.offered.filter((label) => label.parent === move.id)].map((label) => (
        <button
          key={label.id}
          type="button"
          role="checkbox"
          aria-checked={ticked.split(",").includes(String(label.id))}
          aria-label={label.path}
          data-label={label.id}
          className={label === move ? "panel-move" : "panel-step"}
          // The search box reaches every label, so Tab need not stop at each one.
          tabIndex={-1}
          onMouseDown={keepFocus}
        >
          <bdi>{label.name}</bdi> {label.shortcut && <Kbd>{label.shortcut}</Kbd>}
        </button>
      ))}
    </div>
  );
});
