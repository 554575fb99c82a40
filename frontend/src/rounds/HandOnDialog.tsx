import { useState } from "react";

import type { Api } from "../api/types";
import { FormDialog } from "../components/FormDialog";
import { counted } from "../text/numbers";
import { PeoplePicker } from "./PeoplePicker";
import { roundRequests } from "./requests";

interface HandOnDialogProps {
  projectId: number;
  round: Api["Round"];
  from: Api["Part"];
  coders: Api["Name"][];
  onClose: () => void;
}

export function HandOnDialog({ projectId, round, from, coders, onClose }: HandOnDialogProps) {
  const present = round.people.filter((part) => part.included && !part.absent);
  const others = coders.filter(({ id }) => id !== from.annotator);
  const [to, setTo] = useState(() =>
    others.map(({ id }) => id).filter((id) => present.some((part) => part.annotator === id)),
  );
  return (
    <FormDialog
      title={`Hand on the work of ${from.name}`}
      verb="Hand on"
      action={() =>
        roundRequests(projectId, round.number).handOn({ annotator: from.annotator, to })
      }
      onClose={onClose}
    >
      <p>
        {from.quota === null
          ? "They leave this round, and the units that they hold go back to the queue."
          : `The rest of their quota, ${counted(from.quota - from.answered, "unit")}, is shared evenly.`}{" "}
        Their answers stay. Nobody is given a unit twice, so a unit that the others have all
        answered needs someone new.
      </p>
      <PeoplePicker legend="Who takes it" people={others} chosen={to} onChange={setTo} />
    </FormDialog>
  );
}
