import { useState } from "react";

import type { Api } from "../api/types";
import { FormDialog } from "../components/FormDialog";
import { Choice, type Option } from "../components/Options";

const USES: Option<Api["Use"]>[] = [
  { value: "gold", label: "Gold units", hint: "Mixed unseen into the queues, to check the work." },
  { value: "practice", label: "Practice units", hint: "For newcomers, with feedback after each." },
];

interface KnownAnswersDialogProps {
  units: string;
  action: (use: Api["Use"]) => Promise<unknown>;
  onClose: () => void;
}

export function KnownAnswersDialog({ units, action, onClose }: KnownAnswersDialogProps) {
  const [use, setUse] = useState<Api["Use"]>("gold");
  return (
    <FormDialog
      title={`Use ${units} as gold or for practice`}
      verb="Add"
      action={() => action(use)}
      onClose={onClose}
    >
      <Choice legend="Make them" options={USES} value={use} onChange={setUse} />
      <p>
        Their final labels become the right answers, so check those first. Units are left out if
        they are unfinished, wait for adjudication, or are already in a discussion or in either set.
      </p>
    </FormDialog>
  );
}
