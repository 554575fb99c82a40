import { useState } from "react";
import { Link } from "wouter";

import type { Api, Label } from "../api/types";
import { Button } from "../components/Button";
import { TextArea } from "../components/Field";
import { FormDialog } from "../components/FormDialog";
import { Loaded } from "../components/Loaded";
import { Choice, type Option } from "../components/Options";
import { counted } from "../text/numbers";
import { discussionPath } from "./address";
import { discussionRequests, useSecondLookPreview } from "./requests";

const REASON_CHARS = 2000;
const WHICH: Option<Api["Which"]>[] = [
  { value: "given", label: "All that anyone gave the label", hint: "After a split, choose this." },
  { value: "disagreed", label: "Only those where people differ on it" },
];

interface SendBackProps {
  projectId: number;
  label: Label;
  reason?: string;
}

/** For leads, after a rule or after a label has been split. */
export function SendBackButton(props: SendBackProps) {
  const [asking, setAsking] = useState(false);
  const [sent, setSent] = useState(false);
  return (
    <>
      <Button compact onClick={() => setAsking(true)}>
        Send back for another look…
      </Button>
      {sent && (
        <span className="small" role="status">
          Sent back. <Link href={discussionPath(props.projectId)}>See the progress</Link>
        </span>
      )}
      {asking && (
        <SendBackDialog {...props} onSent={() => setSent(true)} onClose={() => setAsking(false)} />
      )}
    </>
  );
}

function SendBackDialog(props: SendBackProps & { onSent: () => void; onClose: () => void }) {
  const { projectId, label, onSent, onClose } = props;
  const [which, setWhich] = useState<Api["Which"]>("given");
  const [reason, setReason] = useState(
    Array.from(props.reason ?? "")
      .slice(0, REASON_CHARS)
      .join(""),
  );
  const preview = useSecondLookPreview(projectId, label.id, which);
  const { sendBack } = discussionRequests(projectId);
  return (
    <FormDialog
      title={`Send “${label.path}” back for another look`}
      verb="Send back"
      action={() => sendBack({ label: label.id, which, reason }).then(onSent)}
      onClose={onClose}
    >
      <Choice legend="Which units" options={WHICH} value={which} onChange={setWhich} />
      <Loaded query={preview}>
        {({ units, answers, left_out, withheld }) => (
          <p role="status">
            <strong>
              {counted(answers, "answer")} on {counted(units, "unit")}
            </strong>{" "}
            will come first in their authors’ queues.
            {left_out > 0 &&
              ` This leaves out ${counted(left_out, "answer")} by people who do not code here.`}
            {withheld > 0 &&
              ` Of the ${counted(withheld, "unit")} withheld from you, any that are affected go back too.`}
          </p>
        )}
      </Loaded>
      <TextArea
        required
        label="Reason"
        hint="Shown with each unit. Changes count in the final labels, and stay out of agreement."
        maxLength={REASON_CHARS}
        value={reason}
        onChange={(event) => setReason(event.target.value)}
      />
    </FormDialog>
  );
}
