import type { ComponentProps } from "react";

import { Field } from "../components/Field";

interface NumberFieldProps extends Omit<ComponentProps<typeof Field>, "value" | "onChange"> {
  /** NaN while the field is empty. */
  value: number;
  onChange: (value: number) => void;
}

export function NumberField({ value, onChange, ...field }: NumberFieldProps) {
  return (
    <Field
      required
      type="number"
      value={Number.isNaN(value) ? "" : value}
      onChange={(event) => onChange(event.target.valueAsNumber)}
      {...field}
    />
  );
}
