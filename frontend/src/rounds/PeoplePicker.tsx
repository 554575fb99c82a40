import "./rounds.css";

import type { ReactNode } from "react";

import type { Api } from "../api/types";
import { Button } from "../components/Button";
import { Checkbox } from "../components/Options";

const FEW = 4;

interface PeoplePickerProps {
  legend: string;
  people: Api["Name"][];
  chosen: number[];
  onChange: (chosen: number[]) => void;
  beside?: (person: Api["Name"]) => ReactNode;
}

export function PeoplePicker({ legend, people, chosen, onChange, beside }: PeoplePickerProps) {
  const ids = people.map(({ id }) => id);
  const all = ids.every((id) => chosen.includes(id));
  return (
    <fieldset className="field">
      <legend>{legend}</legend>
      {people.length > FEW && (
        <div className="row">
          <Button compact onClick={() => onChange(all ? [] : ids)}>
            {all ? "Untick all" : "Tick all"}
          </Button>
        </div>
      )}
      <ul className="people-picker plain-list">
        {people.map((person) => (
          <li key={person.id}>
            <Checkbox
              label={person.name}
              checked={chosen.includes(person.id)}
              onChange={(on) =>
                onChange(ids.filter((id) => (id === person.id ? on : chosen.includes(id))))
              }
            />
            {beside?.(person)}
          </li>
        ))}
      </ul>
    </fieldset>
  );
}
