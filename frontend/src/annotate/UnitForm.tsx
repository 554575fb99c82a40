import { type ReactNode, useLayoutEffect, useRef, useState } from "react";

import type { Label } from "../api/types";
import { Button } from "../components/Button";
import { Kbd } from "../components/Kbd";
import { Candidates } from "./Candidates";
import { ChoiceRow, keepFocus } from "./ChoiceRow";
import type { Choices } from "./choices";
import type { Assignment, Decision, OwnAnswer } from "./desk";
import { LabelPanel } from "./LabelPanel";
import { Passage } from "./Passage";
import { useKeys } from "./useKeys";
import { useStopwatch } from "./useStopwatch";

interface UnitFormProps {
  choices: Choices;
  assignment: Assignment;
  /** Set when the annotator has gone back to this unit. */
  earlier: OwnAnswer | undefined;
  history: readonly OwnAnswer[];
  status: ReactNode;
  onDecide: (decision: Omit<Decision, "schema_version">) => void;
  onKeep: () => void;
  onUndo: (() => void) | undefined;
  onHelp: () => void;
}

/** One unit and the answer to it. It is mounted anew for each unit. */
export function UnitForm(props: UnitFormProps) {
  const { choices, assignment, earlier, history, status, onDecide, onKeep, onUndo, onHelp } = props;
  const { layer } = choices;
  const suggestion = assignment.suggestion?.[layer.id];
  const scores = suggestion?.scores ?? [];
  const saved = earlier?.answer[layer.id]?.labels;
  const proposed = suggestion?.labels?.length ? suggestion.labels : null;

  // Null is "not decided yet", and an empty list is "no label applies".
  const [ticked, setTicked] = useState(earlier ? (saved ?? null) : proposed);
  const [numbered] = useState(() => choices.numbered(scores, history));
  const [query, setQuery] = useState("");
  const [cursor, setCursor] = useState(-1);
  const [pointed, setPointed] = useState<Label>();
  const [nudged, setNudged] = useState(false);
  const search = useRef<HTMLInputElement>(null);
  const seconds = useStopwatch();

  // The schema may have changed while the unit was on screen.
  const usable = (label: Label) => !label.retired || saved?.includes(label.id);
  const chosenLabels = choices.known(ticked ?? []).filter(usable);
  const chosen = chosenLabels.map((label) => label.id);
  const noLabel = ticked?.length === 0;
  const withDigits = choices.known(numbered.map((label) => label.id)).filter(usable);
  const rows = query
    ? choices.search(query, scores)
    : [...new Set([...withDigits, ...chosenLabels])];
  const highlighted = rows[cursor];

  useLayoutEffect(() => {
    // On a touch screen, the focus would cover the labels with a keyboard.
    if (!matchMedia("(pointer: coarse)").matches) search.current?.focus({ preventScroll: true });
  }, []);

  function type(text: string) {
    setQuery(text);
    setCursor(text ? 0 : -1);
    setPointed(undefined);
  }

  function toggle(label: Label | undefined) {
    if (!label) return;
    const next = choices.toggled(chosen, label);
    setTicked(next.length ? next : null);
    if (query) type("");
    setPointed(label);
    setNudged(false);
  }

  function toggleNoLabel() {
    setTicked(noLabel ? null : []);
    setNudged(false);
  }

  function save() {
    if (!chosen.length && !noLabel) setNudged(true);
    else if (saved?.length === chosen.length && saved.every((id) => chosen.includes(id))) onKeep();
    else
      onDecide({
        answer: { ...earlier?.answer, [layer.id]: { labels: chosen } },
        seconds: seconds(),
      });
  }

  const pass = earlier ? onKeep : () => onDecide({ skipped: true, seconds: seconds() });

  useKeys((key, target) => {
    const moveBy = (step: number) => () => {
      setCursor(Math.min(Math.max(cursor + step, 0), rows.length - 1));
      setPointed(undefined);
    };
    const scrolls = target.matches("section");
    const always = {
      Escape: () => type(""),
      ...(scrolls ? {} : { ArrowDown: moveBy(1), ArrowUp: moveBy(-1) }),
    };
    const actions: Record<string, (() => void) | undefined> = query
      ? { ...always, Enter: () => toggle(highlighted) }
      : {
          ...always,
          ...Object.fromEntries(withDigits.map((label, i) => [i + 1, () => toggle(label)])),
          0: toggleNoLabel,
          " ": highlighted && (() => toggle(highlighted)),
          "?": onHelp,
          Enter: save,
          ArrowRight: pass,
          ArrowLeft: onUndo,
          Undo: onUndo,
        };
    const action = actions[key];
    if (action) action();
    else if (key.length === 1) search.current?.focus();
    return Boolean(action) || (!query && /^\d$/.test(key));
  });

  return (
    <div className="annotate">
      <div className="workspace">
        {status}
        <Passage assignment={assignment} />
        <input
          ref={search}
          className="input"
          aria-label="Search all labels"
          placeholder="Type to search all labels"
          autoComplete="off"
          spellCheck={false}
          dir="auto"
          value={query}
          onChange={(event) => type(event.target.value)}
        />
        <ul className="choices plain-list" aria-label="Labels">
          <Candidates
            choices={choices}
            rows={rows}
            digits={query ? 0 : withDigits.length}
            chosen={chosen}
            highlighted={highlighted}
            suggestion={suggestion}
            onToggle={toggle}
            onPoint={setPointed}
          />
          {query && !rows.length && (
            <li className="muted">No label matches. Esc clears the search.</li>
          )}
          {!query && (
            <ChoiceRow shortcut="0" checked={noLabel} onToggle={toggleNoLabel}>
              No label applies
            </ChoiceRow>
          )}
        </ul>
        <div className="row unit-actions" onMouseDown={keepFocus}>
          <Button variant="primary" onClick={save}>
            Save <Kbd>Enter</Kbd>
          </Button>
          <Button onClick={onUndo} disabled={!onUndo}>
            Undo <Kbd>←</Kbd>
          </Button>
          <Button onClick={pass}>
            {earlier ? "Keep" : "Skip"} <Kbd>→</Kbd>
          </Button>
          <Button variant="quiet" onClick={onHelp}>
            Keys <Kbd>?</Kbd>
          </Button>
          <p className={nudged ? "nudge small" : "muted small"} role="status">
            {nudged
              ? "Tick a label first, or press 0 if none applies."
              : !suggestion && "No suggestions for this unit."}
          </p>
        </div>
      </div>
      <LabelPanel
        choices={choices}
        chosen={chosen}
        focused={pointed ?? highlighted ?? chosenLabels[0]}
        onToggle={toggle}
        onPoint={setPointed}
      />
    </div>
  );
}
