import { useEffectEvent, useLayoutEffect } from "react";

/** Passes on the key presses that are meant for the page. `handle` returns whether it used one. */
export function useKeys(handle: (key: string, target: Element) => boolean): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as Element;
    if (event.isComposing || event.altKey || target.closest("dialog, [popover]")) return;
    const command = event.ctrlKey || event.metaKey;
    if (command && (event.key !== "z" || event.shiftKey)) return;
    const pressable = target.closest("a, button");
    // Enter on a label saves. If it also pressed the label, the answer would be saved without it.
    if (event.key === "Enter" && pressable && pressable.role !== "checkbox") return;
    if (event.key === " " && pressable) return;
    // A key that is held down must not answer or skip a run of units unread.
    const heldDown = event.repeat && ["Enter", "ArrowRight"].includes(event.key);
    if (heldDown || handle(command ? "Undo" : event.key, target)) event.preventDefault();
  });

  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);
}
