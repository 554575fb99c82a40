import { memo, type ReactNode, useLayoutEffect, useRef } from "react";

import type { Revision } from "../annotate/task";
import type { Schema } from "../api/types";
import { Badge } from "../components/Badge";
import { AnswerSummary } from "../corpus/AnswerSummary";
import { directionOf } from "../text/direction";
import type { CodePoints } from "../text/offsets";
import type { ReadUnit } from "./readingDesk";

interface DocumentRowsProps {
  schema: Schema;
  text: CodePoints;
  units: readonly ReadUnit[];
  own: ReadonlyMap<number, Revision>;
  /** The one being answered, whose text is the children. */
  unit: ReadUnit;
  onPick: (unit: ReadUnit) => void;
  children: ReactNode;
}

/** The document, a unit to a row, with their answers in the margin. */
export function DocumentRows(props: DocumentRowsProps) {
  const { schema, text, units, own, unit, onPick, children } = props;
  const box = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    box.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }, [unit.id]);

  const reached: number[] = [0];
  for (const { end } of units) reached.push(Math.max(reached.at(-1) ?? 0, end));
  return (
    <section ref={box} className="passage document-rows" aria-label="The document" tabIndex={0}>
      <ol className="plain-list">
        {units.map((each, place) => (
          <Row
            key={each.id}
            {...{ schema, text, onPick }}
            unit={each}
            own={own.get(each.id)}
            from={reached[place] ?? 0}
          >
            {each === unit ? children : undefined}
          </Row>
        ))}
      </ol>
      <p className="between-units" dir="auto">
        {text.slice(reached.at(-1) ?? 0).trim()}
      </p>
    </section>
  );
}

interface RowProps extends Pick<
  DocumentRowsProps,
  "schema" | "text" | "unit" | "onPick" | "children"
> {
  own: Revision | undefined;
  /** Where the units before it end. */
  from: number;
}

const Row = memo(function Row({ schema, text, unit, own, from, onPick, children }: RowProps) {
  const gap = from < unit.start ? text.slice(from, unit.start) : "";
  const words = text.slice(unit.start, unit.end);
  const others = unit.answers.filter((given) => !given.own || given.partial);
  const summary = (given: Revision) => (
    <>
      {given.skipped ? (
        <Badge>Skipped</Badge>
      ) : (
        <AnswerSummary
          schema={schema}
          answer={given.answer}
          quote={(start, end) => text.slice(start, end)}
        />
      )}
      {given.flagged && <Badge tone="warning">Unsure</Badge>}
      {given.comment && <bdi className="muted">“{given.comment}”</bdi>}
    </>
  );
  return (
    <li
      className={/\n\s*\n/.test(gap) ? "document-row new-paragraph" : "document-row"}
      aria-current={children !== undefined}
      onClick={() => children === undefined && onPick(unit)}
    >
      <p dir={directionOf(words)}>
        {gap.trim() && <span className="between-units">{gap.trimStart()}</span>}
        {children ?? words}
      </p>
      <div className="document-margin small">
        {own && <div className="row">{summary(own)}</div>}
        {others.map((given) => (
          <div key={given.assignment} className="row">
            <bdi className="muted">{given.name}:</bdi> {summary(given)}
          </div>
        ))}
        {unit.state === "withheld" && !own && (
          <span className="muted">Answers withheld from you</span>
        )}
      </div>
    </li>
  );
});
