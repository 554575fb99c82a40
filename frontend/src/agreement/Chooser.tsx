import { useId } from "react";

import type { Option } from "../components/Options";

interface ChooserProps<Value> {
  label: string;
  options: Option<Value>[];
  /** The first option shows if this is none of them. */
  value: Value | undefined;
  onChange: (value: Value) => void;
}

/** A small select with its name in front, for a choice that is never empty. */
export function Chooser<Value>({ label, options, value, onChange }: ChooserProps<Value>) {
  const id = useId();
  return (
    <div className="chooser">
      <label htmlFor={id}>{label}</label>
      <select
        id={id}
        className="input"
        value={Math.max(
          0,
          options.findIndex((option) => option.value === value),
        )}
        onChange={(event) => {
          const chosen = options[event.target.selectedIndex];
          if (chosen) onChange(chosen.value);
        }}
      >
        {options.map((option, place) => (
          <option key={place} value={place}>
            {option.label}
          </option>
        ))}
      </select>
    </div>
  );
}
