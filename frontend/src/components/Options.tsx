import { type ComponentProps, useId } from "react";

export interface Option<Value> {
  value: Value;
  label: string;
  hint?: string;
}

function Tickable(props: { label: string; hint?: string } & ComponentProps<"input">) {
  const { label, hint, ...input } = props;
  const id = useId();
  return (
    <div className="option">
      <input id={id} aria-describedby={hint && `${id}-hint`} {...input} />
      <label htmlFor={id}>{label}</label>
      {hint && (
        <p id={`${id}-hint`} className="muted small">
          {hint}
        </p>
      )}
    </div>
  );
}

interface CheckboxProps {
  label: string;
  hint?: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ onChange, ...rest }: CheckboxProps) {
  return (
    <Tickable type="checkbox" onChange={(event) => onChange(event.target.checked)} {...rest} />
  );
}

interface ChoiceProps<Value> {
  legend: string;
  options: Option<Value>[];
  value: Value;
  onChange: (value: Value) => void;
}

export function Choice<Value>({ legend, options, value, onChange }: ChoiceProps<Value>) {
  const name = useId();
  return (
    <fieldset className="field">
      <legend>{legend}</legend>
      {options.map((option) => (
        <Tickable
          key={option.label}
          type="radio"
          name={name}
          label={option.label}
          hint={option.hint}
          checked={option.value === value}
          onChange={() => onChange(option.value)}
        />
      ))}
    </fieldset>
  );
}
