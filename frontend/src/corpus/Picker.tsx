import { useRef, useState } from "react";

import { type Offer, SearchList } from "./SearchList";

const PANEL_PX = 380;

interface PickerProps<Value> extends Offer<Value> {
  name: string;
  value: Value | undefined;
  /** How to word a value that is not among the entries. */
  unlisted?: string;
  onChange: (value: Value | undefined) => void;
}

/** A filter: a button that says what is chosen, and opens a list to choose from. */
export function Picker<Value>({ name, value, unlisted, onChange, ...offer }: PickerProps<Value>) {
  const button = useRef<HTMLButtonElement>(null);
  const [side, setSide] = useState<"start" | "end">();
  const set = value !== undefined;
  if (!set && offer.entries.length === 0) return null;
  const chosen = offer.entries.find((entry) => entry.value === value)?.label ?? unlisted;

  function close() {
    button.current?.focus();
    setSide(undefined);
  }

  function choose(next: Value | undefined) {
    close();
    if (next !== value) onChange(next);
  }

  return (
    <div
      className="picker"
      data-set={set || undefined}
      onBlur={(event) => {
        if (!event.currentTarget.contains(event.relatedTarget)) setSide(undefined);
      }}
      onKeyDown={(event) => {
        if (event.key === "Escape" && !event.nativeEvent.isComposing) close();
      }}
    >
      <button
        ref={button}
        type="button"
        className="picker-button"
        aria-haspopup="listbox"
        aria-expanded={Boolean(side)}
        // Safari gives a button no focus, so the list would close on the press and open again.
        onMouseDown={(event) => event.preventDefault()}
        onClick={({ currentTarget }) => {
          const fits = currentTarget.getBoundingClientRect().left + PANEL_PX < window.innerWidth;
          if (side) close();
          else setSide(fits ? "start" : "end");
        }}
      >
        {set ? `${name}: ` : name}
        {set && <bdi className="truncated">{chosen ?? String(value)}</bdi>}
      </button>
      {set && <ClearButton name={name} onClick={() => choose(undefined)} />}
      {side && (
        <div className="picker-panel" data-side={side} style={{ width: PANEL_PX }}>
          <SearchList autoFocus name={name} chosen={[value]} onPick={choose} {...offer} />
        </div>
      )}
    </div>
  );
}

function ClearButton({ name, onClick }: { name: string; onClick: () => void }) {
  return (
    <button type="button" className="picker-clear" aria-label={`Clear ${name}`} onClick={onClick}>
      ×
    </button>
  );
}

/** A filter that a link has set, and that can only be taken off. */
export function LinkedFilter(props: { name: string; value: string; onClear: () => void }) {
  return (
    <div className="picker" data-set>
      <span className="picker-button">
        {props.name}: <bdi className="truncated">{props.value}</bdi>
      </span>
      <ClearButton name={props.name} onClick={props.onClear} />
    </div>
  );
}
