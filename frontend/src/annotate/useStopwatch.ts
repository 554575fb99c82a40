import { useLayoutEffect } from "react";

const ACTIVITY = [
  "keydown",
  "pointerdown",
  "pointermove",
  "wheel",
  "visibilitychange",
  "blur",
  "focus",
];

/** Milliseconds by unit, which a look back at an earlier one does not reset. */
const worked = new Map<string, number>();

/** Gives a function that takes the seconds spent on the unit, without idle and hidden time. */
export function useStopwatch(key: string, textLength: number): () => number {
  // A longer pause counts as this long: the annotator was away for the rest.
  const longestPause = Math.min(30_000 + 20 * textLength, 120_000);

  useLayoutEffect(() => {
    const present = () => !document.hidden && document.hasFocus();
    let [last, counts] = [performance.now(), present()];
    function tick() {
      const now = performance.now();
      if (counts) worked.set(key, (worked.get(key) ?? 0) + Math.min(now - last, longestPause));
      [last, counts] = [now, present()];
    }
    for (const name of ACTIVITY) addEventListener(name, tick, { capture: true, passive: true });
    return () => {
      for (const name of ACTIVITY) removeEventListener(name, tick, { capture: true });
    };
  }, [key, longestPause]);

  return () => {
    const seconds = Math.round((worked.get(key) ?? 0) / 10) / 100;
    worked.delete(key);
    return Math.min(seconds, 86_400);
  };
}
