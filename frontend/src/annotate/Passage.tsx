import { useLayoutEffect, useRef } from "react";

import type { Assignment } from "./desk";

const LONG_UNIT = 400;

/** The unit in its context. The box keeps its height, so the labels under it never move. */
export function Passage({ assignment }: { assignment: Assignment }) {
  const box = useRef<HTMLElement>(null);
  const unit = useRef<HTMLElement>(null);

  useLayoutEffect(() => {
    if (!box.current || !unit.current) return;
    const room = box.current.clientHeight - unit.current.offsetHeight;
    box.current.scrollTop = unit.current.offsetTop - Math.max(room / 2, 24);
  }, [assignment.id]);

  return (
    <section ref={box} className="passage" aria-label="The unit in its context" tabIndex={0}>
      <p dir="auto">
        {assignment.before}
        <mark ref={unit} className={assignment.text.length > LONG_UNIT ? "unit long" : "unit"}>
          {assignment.text}
        </mark>
        {assignment.after}
      </p>
    </section>
  );
}
