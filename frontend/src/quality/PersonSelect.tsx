import { Select } from "../components/Field";
import type { Person } from "./requests";

interface PersonSelectProps {
  label: string;
  hint?: string;
  people: Person[];
  /** The wording for choosing nobody in particular. Without it, someone must be chosen. */
  anyone?: string;
  value: number | undefined;
  onChange: (id: number | undefined) => void;
}

export function PersonSelect({ people, anyone, value, onChange, ...wording }: PersonSelectProps) {
  return (
    <Select
      {...wording}
      required={!anyone}
      value={value ?? ""}
      onChange={(event) => onChange(Number(event.target.value) || undefined)}
    >
      {anyone && <option value="">{anyone}</option>}
      {people.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </Select>
  );
}
