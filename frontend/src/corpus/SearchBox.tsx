import { type KeyboardEvent as ReactKeyboardEvent, useEffect, useRef, useState } from "react";

import { isComposing } from "../annotate/useKeys";
import { changeView } from "./address";

const PAUSE_MS = 80;
// An input method's unfinished word seldom matches. But some keyboards never finish the last one.
const COMPOSING_PAUSE_MS = 700;

export function SearchBox({ text }: { text: string }) {
  const input = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState<string>();
  const [composing, setComposing] = useState(false);

  useEffect(() => {
    if (draft === undefined) return;
    const timer = setTimeout(
      () => {
        // Back leaves a search in one step, and not letter by letter.
        if (draft !== text) changeView({ text: draft }, Boolean(text && draft));
        setDraft((latest) => (latest === draft ? undefined : latest));
      },
      composing ? COMPOSING_PAUSE_MS : PAUSE_MS,
    );
    return () => clearTimeout(timer);
  }, [draft, composing, text]);

  useEffect(() => {
    function focusOnSlash(event: KeyboardEvent) {
      const typing = (event.target as Element).closest("input:not([type=checkbox]), dialog");
      if (event.key !== "/" || event.ctrlKey || event.metaKey || typing) return;
      event.preventDefault();
      input.current?.focus();
      input.current?.select();
    }
    document.addEventListener("keydown", focusOnSlash);
    return () => document.removeEventListener("keydown", focusOnSlash);
  }, []);

  return (
    <input
      ref={input}
      type="search"
      className="input"
      dir="auto"
      aria-label="Search the text"
      aria-keyshortcuts="/"
      placeholder="Search for words, or a “phrase in quotes”"
      maxLength={300}
      value={draft ?? text}
      onChange={(event) => setDraft(event.target.value)}
      onKeyDown={enterResults}
      onCompositionStart={() => setComposing(true)}
      onCompositionEnd={() => setComposing(false)}
    />
  );
}

/** By Tab, the first row is behind every filter and the pager. */
function enterResults(event: ReactKeyboardEvent): void {
  if (event.key !== "ArrowDown" || isComposing(event.nativeEvent)) return;
  event.preventDefault();
  document.querySelector<HTMLElement>(".corpus-results tbody :is(input, a)")?.focus();
}
