import { hueStyle } from "../../styles/hues";
import { formatCount, formatShare } from "../../text/numbers";
import { keepFocus } from "../ChoiceRow";
import { inReadingOrder } from "../spans/stretches";
import { bare, identity } from "../spans/useMarking";
import type { LayerKind, RowProps } from "./kind";

/** Of a document's hundreds, those around the selection. The text shows them all. */
const LISTED = 12;

export const spans: LayerKind = {
  chosen: "for words",
  start: (suggestion) => ({ spans: suggestion?.spans ?? [] }),
  tidy: ({ spans: marked = [] }, allowed) => ({
    spans: marked
      .filter(({ label }) => allowed(label))
      .map(bare)
      .sort(inReadingOrder),
  }),
  Row,
};

function reveal(chip: HTMLElement | null): void {
  chip?.scrollIntoView({ block: "nearest" });
}

function Row({ choices, marking }: RowProps) {
  const { selection, focused, ruler } = marking;
  const rows = marking.rows.filter((row) => row.choices === choices);
  const near = rows.findLastIndex(({ start }) => start <= (selection?.start ?? -1));
  const first = Math.max(Math.min(near - 2, rows.length - LISTED), 0);
  return (
    <ul className="span-list plain-list" aria-label={choices.layer.name}>
      {rows.slice(first, first + LISTED).map((row) => (
        <li key={identity(row)}>
          <button
            ref={row === focused ? reveal : undefined}
            type="button"
            role="checkbox"
            aria-checked={row.kept}
            className="choice hued"
            style={hueStyle(choices.hues.get(row.label))}
            data-highlighted={row === focused || undefined}
            onMouseDown={keepFocus}
            onClick={() => marking.toggle(row)}
          >
            <span className="choice-box" />
            <bdi className="span-quote truncated">{ruler.points.slice(row.start, row.end)}</bdi>
            <bdi className="span-label truncated">{choices.byId.get(row.label)?.name}</bdi>
            {row.score !== undefined && (
              <span className="suggested" title="Suggested">
                <span className="visually-hidden">suggested, </span>
                {formatShare(row.score)}
              </span>
            )}
          </button>
        </li>
      ))}
      {rows.length === 0 && <li className="muted small">None marked</li>}
      {rows.length > LISTED && <li className="muted small">{formatCount(rows.length)} in all</li>}
    </ul>
  );
}
