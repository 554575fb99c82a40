import { hueStyle } from "../styles/hues";
import { formatShare } from "../text/numbers";
import { codePointSlicer } from "../text/offsets";
import { keepFocus } from "./ChoiceRow";
import type { Choices } from "./choices";
import type { Assignment } from "./desk";
import type { Spans } from "./useSpans";

interface SpanListProps {
  choices: Choices;
  assignment: Assignment;
  spans: Spans;
}

export function SpanList({ choices, assignment, spans }: SpanListProps) {
  const slice = codePointSlicer(assignment.text);
  return (
    <ul className="span-list plain-list" aria-label="Spans">
      {spans.rows.map((row) => (
        <li key={`${row.start}-${row.end}-${row.label}`}>
          <button
            type="button"
            role="checkbox"
            aria-checked={row.kept}
            className="choice hued"
            style={hueStyle(choices.hues.get(row.label))}
            onMouseDown={keepFocus}
            onClick={() => spans.toggle(row)}
          >
            <span className="choice-box" />
            <bdi className="truncated">
              {slice(row.start - assignment.start, row.end - assignment.start)}
            </bdi>
            <bdi className="span-label">{choices.byId.get(row.label)?.name}</bdi>
            {row.score !== undefined && (
              <span className="suggested">suggested, {formatShare(row.score)}</span>
            )}
          </button>
        </li>
      ))}
      <li className="muted small">
        {spans.selection
          ? "Choose the span’s label. Esc cancels."
          : `Select words to mark a span.${spans.rows.some((row) => !row.kept) ? " + keeps all." : ""}`}
      </li>
    </ul>
  );
}
