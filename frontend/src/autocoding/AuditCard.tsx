import { useState } from "react";

import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { Field } from "../components/Field";
import { FormDialog } from "../components/FormDialog";
import { Checkbox } from "../components/Options";
import { counted } from "../text/numbers";
import type { AppliedProps } from "./AppliedCard";
import { AuditResult } from "./AuditResult";
import { codingRequests } from "./requests";

export function AuditCard({ setting, applied }: AppliedProps) {
  const [drawing, setDrawing] = useState(false);
  const { audits, target } = applied;
  return (
    <Card
      title="Audit"
      intro="People check a fresh random sample of the auto-codes. That gives the precision that was really reached, which is the figure to publish."
      actions={
        setting.leads && (
          <Button variant={audits.length ? "plain" : "primary"} onClick={() => setDrawing(true)}>
            Draw an audit…
          </Button>
        )
      }
    >
      {audits.length ? (
        <div className="divided">
          {audits.map((audit) => (
            <AuditResult key={audit.id} project={setting.project} {...{ audit, target }} />
          ))}
        </div>
      ) : (
        <p className="muted">These auto-codes have not been audited.</p>
      )}
      {drawing && <DrawDialog {...{ setting, applied }} onClose={() => setDrawing(false)} />}
    </Card>
  );
}

function DrawDialog({ setting, applied, onClose }: AppliedProps & { onClose: () => void }) {
  const [size, setSize] = useState("200");
  const [onlyNew, setOnlyNew] = useState(false);
  const { drawAudit } = codingRequests(setting.project.id);
  return (
    <FormDialog
      title="Draw an audit"
      verb="Send to the queue"
      action={() => drawAudit({ size: Number(size), only_new: onlyNew })}
      onClose={onClose}
    >
      <Field
        required
        type="number"
        label="Auto-codes to check"
        hint="Near a precision of 0.95, 200 checks give it to within about 0.03, and 500 to within 0.02."
        min={1}
        max={5000}
        value={size}
        onChange={(event) => setSize(event.target.value)}
      />
      {applied.new_coded > 0 && (
        <Checkbox
          label="Only new units"
          hint={`Draws from the ${counted(applied.new_coded, "auto-coded unit")} added after the model was frozen.`}
          checked={onlyNew}
          onChange={setOnlyNew}
        />
      )}
    </FormDialog>
  );
}
