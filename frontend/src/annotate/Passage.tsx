import { type ReactNode, useLayoutEffect, useRef } from "react";

import { directionOf } from "../text/direction";
import type { Assignment, Task } from "./task";

const LONG_UNIT = 350;

export function unitClass({ text }: Task): string {
  return text.length > LONG_UNIT ? "unit long" : "unit";
}

/** The unit in its context. The box keeps its height, so the labels under it never move. */
export function Passage({ assignment, children }: { assignment: Assignment; children: ReactNode }) {
  const box = useRef<HTMLElement>(null);

  useLayoutEffect(() => {
    const unit = box.current?.querySelector<HTMLElement>(".unit");
    if (!box.current || !unit) return;
    const room = box.current.clientHeight - unit.offsetHeight;
    box.current.scrollTop = unit.offsetTop - Math.max(room / 2, 24);
  }, [assignment.id]);

  return (
    <section ref={box} className="passage" aria-label="The unit in its context" tabIndex={0}>
      <p dir={directionOf(assignment.text)}>
        {assignment.before}
        {children}
        {assignment.after}
      </p>
    </section>
  );
}
