import { type KeyboardEvent, useEffect, useId, useRef, useState } from "react";

import { HueDot } from "../components/HueDot";
import type { Option } from "../components/Options";
import { fold } from "../text/fold";

export interface Entry<Value> extends Option<Value> {
  hue?: number;
}

export interface Offer<Value> {
  entries: Entry<Value>[];
  /** Further entries, made from what was typed. */
  typed?: (text: string) => Entry<Value>[];
  placeholder?: string;
}

interface SearchListProps<Value> extends Offer<Value> {
  name: string;
  chosen: Value[];
  multiple?: boolean;
  autoFocus?: boolean;
  onPick: (value: Value) => void;
}

/** Those with every word. The more of a step's own name the search covers, the earlier it comes. */
function found<Value>(entries: Entry<Value>[], search: string): Entry<Value>[] {
  const wanted = fold(search).trim();
  if (!wanted) return entries;
  const closeness = ({ label }: Entry<Value>) => {
    const name = fold(label.slice(label.lastIndexOf("/") + 1));
    return name.includes(wanted) ? Number(name.startsWith(wanted)) + 1 / name.length : 0;
  };
  return entries
    .filter(({ label }) => wanted.split(/\s+/).every((word) => fold(label).includes(word)))
    .sort((a, b) => closeness(b) - closeness(a));
}

/** A list that typing narrows. The focus stays in the box, and the arrow keys move in the list. */
export function SearchList<Value>(props: SearchListProps<Value>) {
  const { name, entries, typed, placeholder, chosen, multiple, autoFocus, onPick } = props;
  const id = useId();
  const list = useRef<HTMLUListElement>(null);
  const [search, setSearch] = useState("");
  const [active, setActive] = useState(0);
  const listed = found(entries, search);
  const further = search.trim() ? (typed?.(search.trim()) ?? []) : [];
  const shown = [...listed, ...further.filter((f) => !listed.some((e) => e.value === f.value))];
  const current = shown[active];

  useEffect(() => {
    list.current?.children[active]?.scrollIntoView({ block: "nearest" });
  }, [active, search]);

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
    if (event.nativeEvent.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setActive((active + step + shown.length) % shown.length || 0);
    else if (event.key !== "Enter") return;
    else if (event.ctrlKey || event.metaKey) event.currentTarget.form?.requestSubmit();
    else if (current) {
      event.currentTarget.select();
      onPick(current.value);
    }
    event.preventDefault();
  }

  return (
    <div className="search-list">
      <input
        role="combobox"
        className="input"
        dir="auto"
        autoFocus={autoFocus}
        autoComplete="off"
        placeholder={placeholder ?? "Type to narrow the list"}
        aria-label={name}
        aria-expanded
        aria-autocomplete="list"
        aria-controls={id}
        aria-activedescendant={current && `${id}-${active}`}
        value={search}
        onChange={(event) => {
          setSearch(event.target.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
      />
      <ul
        ref={list}
        id={id}
        role="listbox"
        className="plain-list"
        tabIndex={-1}
        aria-label={name}
        aria-multiselectable={multiple}
        onMouseDown={(event) => event.preventDefault()}
      >
        {shown.map(({ value, label, hint, hue }, place) => (
          <li
            key={String(value)}
            id={`${id}-${place}`}
            role="option"
            aria-selected={chosen.includes(value)}
            data-active={place === active || undefined}
            onClick={() => {
              setActive(place);
              onPick(value);
            }}
          >
            {hue !== undefined && <HueDot hue={hue} />}
            <bdi className="truncated" title={label}>
              {label}
            </bdi>
            {hint && <bdi className="search-list-hint truncated muted">{hint}</bdi>}
          </li>
        ))}
      </ul>
      {shown.length === 0 && (
        <p className="muted small" role="status">
          Nothing matches.
        </p>
      )}
    </div>
  );
}
