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
import { SpanList } from "./SpanList";
import { useKeys } from "./useKeys";
import { useLabels } from "./useLabels";
import { useSpans } from "./useSpans";
import { useStopwatch } from "./useStopwatch";

interface UnitFormProps {
  /** Each is missing where the project does not ask for it. */
  labelChoices: Choices | undefined;
  spanChoices: Choices | undefined;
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
  const { labelChoices, spanChoices, assignment, earlier, history, status } = props;
  const { onDecide, onKeep, onUndo, onHelp } = props;
  const labels = useLabels(labelChoices, assignment, earlier);
  const spans = useSpans(spanChoices, assignment, earlier);
  const [query, setQuery] = useState("");
  const [cursor, setCursor] = useState(-1);
  const [pointed, setPointed] = useState<Label>();
  const [nudge, setNudge] = useState("");
  const search = useRef<HTMLInputElement>(null);
  const seconds = useStopwatch();

  // The list, the search and the tree offer span labels while words are selected.
  const marks = !labelChoices || spans.selection !== null;
  const choices = marks ? spanChoices : labelChoices;
  const chosen = marks ? [] : labels.chosen;
  const suggestion = assignment.suggestion?.[choices?.layer.id ?? 0];
  const scores = suggestion?.scores ?? [];
  // Fixed for the unit, so that no digit changes its meaning when the history or the schema loads.
  const [numbered] = useState(() => ({
    labels: labelChoices?.numbered(assignment, history),
    spans: spanChoices?.numbered(assignment, history),
  }));
  const withDigits =
    choices?.known(numbered[marks ? "spans" : "labels"] ?? []).filter((label) => !label.retired) ??
    [];
  const rows = query
    ? (choices?.search(query, scores) ?? [])
    : [...new Set([...withDigits, ...chosen])];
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

  function choose(label: Label | undefined) {
    if (!label) return;
    setNudge(marks && !spans.selection ? "Select the words in the unit first." : "");
    if (marks) spans.mark(label);
    // Whoever searches for a label wants it, even if it was suggested already.
    else if (!query || !labels.ids.includes(label.id)) labels.toggle(label);
    if (query) type("");
    setPointed(label);
  }

  function toggleNoLabel() {
    if (!marks) labels.toggleNone();
    setNudge("");
  }

  function save() {
    if (spans.selection) setNudge("Give the selected words a label, or press Esc.");
    else if (labelChoices && !labels.decided)
      setNudge("Tick a label first, or press 0 if none applies.");
    else if ((!labelChoices || labels.unchanged) && (!spanChoices || spans.unchanged)) onKeep();
    else {
      const answer = { ...earlier?.answer };
      if (labelChoices) answer[labelChoices.layer.id] = { labels: labels.ids };
      if (spanChoices) answer[spanChoices.layer.id] = { spans: spans.kept };
      onDecide({ answer, seconds: seconds() });
    }
  }

  const pass = earlier ? onKeep : () => onDecide({ skipped: true, seconds: seconds() });

  useKeys((key, target) => {
    const moveBy = (step: number) => () => {
      setCursor(Math.min(Math.max(cursor + step, 0), rows.length - 1));
      setPointed(undefined);
    };
    const scrolls = target.matches("section") && !spans.selection;
    const always = {
      Escape: () => (query ? type("") : spans.select(null)),
      ...(scrolls ? {} : { ArrowDown: moveBy(1), ArrowUp: moveBy(-1) }),
    };
    const actions: Record<string, (() => void) | undefined> = query
      ? { ...always, Enter: () => choose(highlighted) }
      : {
          ...always,
          ...Object.fromEntries(withDigits.map((label, i) => [i + 1, () => choose(label)])),
          0: toggleNoLabel,
          " ": highlighted && (() => choose(highlighted)),
          "?": onHelp,
          Enter: save,
          ArrowRight: pass,
          ArrowLeft: onUndo,
          Undo: spans.undo ?? onUndo,
          ...(spanChoices && { "+": () => spans.keepAll(true), "-": () => spans.keepAll(false) }),
        };
    const action = actions[key];
    if (action) action();
    else if (key.length === 1) search.current?.focus();
    return Boolean(action) || (!query && /^\d$/.test(key));
  });

  if (!choices) return null;
  const chosenIds = chosen.map(({ id }) => id);
  return (
    <div className="annotate">
      <div className="workspace">
        {status}
        <Passage
          assignment={assignment}
          marking={spanChoices && { spans, hues: spanChoices.hues }}
        />
        {spanChoices && <SpanList choices={spanChoices} assignment={assignment} spans={spans} />}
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
            chosen={chosenIds}
            highlighted={highlighted}
            suggestion={suggestion}
            onToggle={choose}
            onPoint={setPointed}
          />
          {query && !rows.length && (
            <li className="muted">No label matches. Esc clears the search.</li>
          )}
          {!query && !marks && (
            <ChoiceRow shortcut="0" checked={labels.none} onToggle={toggleNoLabel}>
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
          <p className={nudge ? "nudge small" : "muted small"} role="status">
            {nudge || (!assignment.suggestion && "No suggestions for this unit.")}
          </p>
        </div>
      </div>
      <LabelPanel
        choices={choices}
        chosen={chosenIds}
        focused={pointed ?? highlighted ?? chosen[0]}
        onToggle={choose}
        onPoint={setPointed}
      />
    </div>
  );
}
