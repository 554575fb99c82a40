import { useState } from "react";

import type { Api } from "../api/types";
import type { Filter } from "./address";

interface Ticks {
  /** The filter that they were made under. */
  under: string;
  units: ReadonlySet<number> | "all";
  anchor?: number;
}

export type Selection = ReturnType<typeof useSelection>;

/** Lasts from page to page, and ends with a change of filter, so that nothing hidden is acted on. */
export function useSelection(filter: Filter, page: number[], total: number) {
  const under = JSON.stringify(filter);
  const none: Ticks = { under, units: new Set() };
  const [ticks, setTicks] = useState(none);
  if (ticks.under !== under) setTicks(none);
  const { units, anchor } = ticks;

  function mark(ids: number[], ticked: boolean, from?: number) {
    const next = new Set(units === "all" ? page : units);
    for (const id of ids) {
      if (ticked) next.add(id);
      else next.delete(id);
    }
    setTicks({ under, units: next, anchor: from });
  }

  const request: Api["SelectionRequest"] = units === "all" ? filter : { units: [...units] };
  return {
    request,
    all: units === "all",
    count: units === "all" ? total : units.size,
    has: (id: number) => units === "all" || units.has(id),
    /** With `range`, also the rows between it and the one that was ticked last. */
    tick(id: number, ticked: boolean, range: boolean) {
      const here = page.indexOf(id);
      const there = range && anchor && page.includes(anchor) ? page.indexOf(anchor) : here;
      mark(page.slice(Math.min(here, there), Math.max(here, there) + 1), ticked, id);
    },
    tickThese: mark,
    tickAll: () => setTicks({ under, units: "all" }),
    clear: () => setTicks(none),
  };
}
