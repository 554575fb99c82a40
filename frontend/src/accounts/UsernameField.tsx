import { Field } from "../components/Field";

interface UsernameFieldProps {
  value: string;
  onChange: (username: string) => void;
  hint?: string;
  autoFocus?: boolean;
  autoComplete?: string;
}

export function UsernameField({ onChange, ...rest }: UsernameFieldProps) {
  return (
    <Field
      label="User name"
      autoComplete="username"
      autoCapitalize="none"
      spellCheck={false}
      maxLength={150}
      required
      onChange={(event) => onChange(event.target.value)}
      {...rest}
    />
  );
}
