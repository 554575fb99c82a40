import { useState } from "react";

import { Field } from "../components/Field";
import { Checkbox } from "../components/Options";

interface NewPasswordFieldProps {
  label: string;
  value: string;
  onChange: (password: string) => void;
}

export function NewPasswordField({ label, value, onChange }: NewPasswordFieldProps) {
  const [shown, setShown] = useState(false);
  return (
    <div className="stack tight">
      <Field
        label={label}
        hint="At least 8 characters, and not a common one."
        type={shown ? "text" : "password"}
        autoComplete="new-password"
        required
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
      <Checkbox label="Show what I type" checked={shown} onChange={setShown} />
    </div>
  );
}
