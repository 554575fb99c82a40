import { keepFocus } from "../annotate/ChoiceRow";
import type { ComparedUnit } from "../api/types";
import { Badge } from "../components/Badge";
import { Kbd } from "../components/Kbd";
import { hueStyle } from "../styles/hues";
import { listed } from "../text/lists";
import { CodePoints } from "../text/offsets";
import type { Point } from "./points";

const MOST_NAMED = 4;
const EDGE_CHARS = 30;

/** Competing spans differ at their edges, so it is the middle that goes. */
function shortened(text: string): string {
  const letters = Array.from(text);
  if (letters.length < 2.5 * EDGE_CHARS) return text;
  const [head, tail] = [letters.slice(0, EDGE_CHARS).join(""), letters.slice(-EDGE_CHARS).join("")];
  return `${head.replace(/\s+\S*$/, "")} … ${tail.replace(/^\S*\s+/, "")}`;
}

interface PointRowProps {
  unit: ComparedUnit;
  point: Point;
  /** 0 where it has none. */
  digit: number;
  state: "kept" | "tied" | "dropped";
  onToggle: () => void;
  onPoint: () => void;
}

export function PointRow({ unit, point, digit, state, onToggle, onPoint }: PointRowProps) {
  const { label, start, end, yes, no, agreed } = point;
  const names = (people: number[]) => {
    const all = people.map((id) => unit.answers.find((each) => each.annotator === id)?.name ?? "");
    return <bdi>{listed(all, MOST_NAMED)}</bdi>;
  };
  return (
    <button
      type="button"
      role="checkbox"
      aria-checked={state === "tied" ? "mixed" : state === "kept"}
      className="choice point hued"
      style={hueStyle(label.hue)}
      onMouseDown={keepFocus}
      onMouseMove={onPoint}
      onFocus={onPoint}
      onClick={onToggle}
    >
      <span className="choice-key" aria-hidden>
        {digit > 0 && <Kbd>{digit}</Kbd>}
      </span>
      <span className="choice-box" />
      <span className="point-name">
        <bdi>{label.path}</bdi>{" "}
        {start !== null && end !== null && (
          <q dir="auto">{shortened(new CodePoints(unit.text, unit.start).slice(start, end))}</q>
        )}{" "}
        {state === "tied" && <Badge tone="warning">Tie</Badge>}
        {!agreed && start === null && label.definition && (
          <span className="point-definition truncated" dir="auto">
            {label.definition}
          </span>
        )}
      </span>
      <span className="point-votes">
        {yes.length === 0 ? (
          "Nobody gave it"
        ) : agreed && yes.length > 1 ? (
          `Agreed by ${yes.length}`
        ) : (
          <span>Yes: {names(yes)}</span>
        )}{" "}
        {!agreed && yes.length > 0 && no.length > 0 && <span>No: {names(no)}</span>}
      </span>
    </button>
  );
}
