import { useEffectEvent, useLayoutEffect } from "react";

/** By key: `a`, `Enter`, `Undo`, `Shift+ArrowLeft`, `Ctrl+ArrowLeft`. */
export type KeyActions = Record<string, (() => void) | false | undefined>;

const MAY_REPEAT = /^(Shift\+|Ctrl\+)?Arrow|^[.,]$/;

/** Runs the actions for the key presses that are meant for the page. Any other character is `typed`. */
export function useKeys(
  actionsAt: (target: Element, repeats: boolean) => KeyActions,
  typed?: () => void,
): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as Element;
    if (isComposing(event) || event.defaultPrevented || target.closest("dialog, [popover]")) return;
    const pressable = target.closest("a, button, summary");
    // Enter on a label saves. If it also pressed the label, the answer would be saved without it.
    if (event.key === "Enter" && pressable && !pressable.hasAttribute("aria-checked")) return;
    if (event.key === " " && pressable) return;
    const name = nameOf(event);
    const action = actionsAt(target, event.repeat)[name];
    if (!action) return name.length === 1 && name !== " " ? typed?.() : undefined;
    event.preventDefault();
    // A key that is held down must not answer a run of units unread.
    if (!event.repeat || MAY_REPEAT.test(name)) action();
  });

  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);
}

function nameOf(event: KeyboardEvent): string {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  if (key.length > 1)
    return (ctrlKey || metaKey || altKey ? "Ctrl+" : shiftKey ? "Shift+" : "") + key;
  // Many keyboards make punctuation with AltGr or Option.
  if (altKey && !metaKey && !/[a-z\d]/i.test(key)) return key;
  if (ctrlKey || metaKey) return key === "z" ? "Undo" : "";
  return altKey ? "" : key;
}

/** Whether the key is an input method's. Safari reports the Enter that ends one only by its code. */
export function isComposing(event: KeyboardEvent): boolean {
  // eslint-disable-next-line @typescript-eslint/no-deprecated
  return event.isComposing || event.keyCode === 229;
}

/** Keeps a key out of the search box while there is nothing for it to do. */
export function ignore(): void {}
