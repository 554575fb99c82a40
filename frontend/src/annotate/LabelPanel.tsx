import { useLayoutEffect, useRef } from "react";

import type { Label } from "../api/types";
import { LabelNotes } from "../labels/LabelNotes";
import { hueStyle } from "../styles/hues";
import { keepFocus } from "./ChoiceRow";
import type { Choices } from "./choices";

interface LabelPanelProps {
  choices: Choices;
  chosen: readonly number[];
  focused: Label | undefined;
  onToggle: (label: Label) => void;
  onPoint: (label: Label) => void;
}

/** The whole tree, and what the codebook says about the label in focus. */
export function LabelPanel({ choices, chosen, focused, onToggle, onPoint }: LabelPanelProps) {
  const tree = useRef<HTMLElement>(null);
  const newest = chosen.at(-1);
  useLayoutEffect(() => {
    tree.current
      ?.querySelector(`[data-label="${newest ?? ""}"]`)
      ?.scrollIntoView({ block: "nearest" });
  }, [newest]);

  const button = (label: Label) => (
    <button
      key={label.id}
      type="button"
      role="checkbox"
      aria-checked={chosen.includes(label.id)}
      aria-label={label.path}
      data-label={label.id}
      className={label.parent === null ? "panel-move" : "panel-step"}
      // The search box reaches every label, so Tab need not stop at each one.
      tabIndex={-1}
      dir="auto"
      onMouseDown={keepFocus}
      onClick={() => onToggle(label)}
      onMouseMove={() => onPoint(label)}
    >
      {label.name}
    </button>
  );
  return (
    <aside className="label-panel">
      <section ref={tree} className="panel-tree" aria-label="All labels" tabIndex={0}>
        {choices.offered
          .filter((label) => label.parent === null)
          .map((move) => (
            <div key={move.id} className="hued" style={hueStyle(choices.hues.get(move.id))}>
              {button(move)}
              {choices.offered.filter((label) => label.parent === move.id).map(button)}
            </div>
          ))}
      </section>
      <section className="panel-notes stack tight" aria-label="Definition" tabIndex={0}>
        {focused ? (
          <LabelNotes label={focused} />
        ) : (
          <p className="muted">Point at a label, or press ↓, to read its definition.</p>
        )}
      </section>
    </aside>
  );
}
