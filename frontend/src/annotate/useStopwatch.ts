import { useEffect, useRef } from "react";

/** A longer pause counts as this long: the annotator was away for the rest. */
const LONGEST_PAUSE_MS = 60_000;
const ACTIVITY = ["keydown", "pointerdown", "pointermove", "wheel", "visibilitychange"];

/** Gives a function that reads the seconds since mounting, without idle and hidden time. */
export function useStopwatch(): () => number {
  const worked = useRef(0);

  useEffect(() => {
    let last = performance.now();
    let visible = !document.hidden;
    function tick() {
      const now = performance.now();
      if (visible) worked.current += Math.min(now - last, LONGEST_PAUSE_MS);
      [last, visible] = [now, !document.hidden];
    }
    for (const name of ACTIVITY) addEventListener(name, tick, { capture: true, passive: true });
    return () => {
      for (const name of ACTIVITY) removeEventListener(name, tick, { capture: true });
    };
  }, []);

  return () => Math.min(Math.round(worked.current / 10) / 100, 86_400);
}
