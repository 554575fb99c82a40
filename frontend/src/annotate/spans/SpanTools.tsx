import { Button } from "../../components/Button";
import { Kbd } from "../../components/Kbd";
import { keepFocus } from "../ChoiceRow";
import { isTouchScreen } from "./pointing";
import type { Marking } from "./useMarking";

/** What the keys do to the selection, for a mouse or a finger. */
export function SpanTools({ marking }: { marking: Marking }) {
  const { selection, focused, rows, grain } = marking;
  const edge = (side: "start" | "end", forwards: boolean) => {
    const grows = forwards === (side === "end");
    return (
      <Button
        compact
        aria-label={`${grows ? "Extend" : "Shorten"} at the ${side}`}
        onClick={() => marking.resize(side, forwards)}
      >
        {grows ? "+" : "−"}
      </Button>
    );
  };
  return (
    <div className="span-tools row small muted" onMouseDown={keepFocus}>
      {selection ? (
        <>
          Start {edge("start", false)} {edge("start", true)}
          End {edge("end", false)} {edge("end", true)}
          {focused && (
            <Button compact onClick={() => marking.toggle(focused)}>
              {focused.kept ? "Remove" : "Accept"} <Kbd>Space</Kbd>
            </Button>
          )}
          <Button compact variant="quiet" onClick={() => marking.select(undefined)}>
            Deselect <Kbd>Esc</Kbd>
          </Button>
        </>
      ) : isTouchScreen() ? (
        <span className="truncated">Tap the first word, then the last.</span>
      ) : (
        <span className="truncated">
          Select words with the mouse, <Kbd>{marking.rightToLeft ? "←" : "→"}</Kbd> or <Kbd>@</Kbd>.{" "}
          {rows.length > 0 && (
            <>
              Go through the spans with <Kbd>.</Kbd>{" "}
            </>
          )}
          {rows.some(({ kept }) => !kept) && (
            <>
              or accept all with <Kbd>+</Kbd>
            </>
          )}
        </span>
      )}
      <Button
        compact
        variant="quiet"
        aria-pressed={grain === "grapheme"}
        onClick={marking.toggleGrain}
      >
        By character <Kbd>_</Kbd>
      </Button>
    </div>
  );
}
