import { useState } from "react";

import type { Api, Project, Schema } from "../api/types";
import { Badge } from "../components/Badge";
import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { ErrorState } from "../components/ErrorState";
import { FormDialog } from "../components/FormDialog";
import { ProgressBar } from "../components/ProgressBar";
import { LabelChip } from "../corpus/AnswerSummary";
import { hasRole } from "../projects/roles";
import { formatMoment } from "../text/dates";
import { counted, formatCount } from "../text/numbers";
import { discussionRequests, useSecondLooks } from "./requests";

/** The requests for another look, of one label or of all. Nothing while there are none. */
export function SecondLooks(props: { project: Project; schema: Schema; label?: number }) {
  const { project, schema, label } = props;
  const query = useSecondLooks(project.id);
  const [cancelling, setCancelling] = useState<number>();
  const requests = query.data?.filter((each) => !label || each.label === label);
  if (!requests?.length) return <ErrorState error={query.error} onRetry={query.refetch} />;
  return (
    <Card title="Sent back for another look">
      <ul className="plain-list divided">
        {requests.map((request) => (
          <li key={request.id} className="stack tight">
            <div className="row spread small">
              <span className="row">
                <LabelChip schema={schema} id={request.label} />
                <span className="muted">{formatMoment(request.created_at)}</span>
              </span>
              {request.done ? (
                <Badge>None waiting</Badge>
              ) : (
                hasRole(project, "lead") && (
                  <Button compact onClick={() => setCancelling(request.id)}>
                    Cancel the rest…
                  </Button>
                )
              )}
            </div>
            <p dir="auto">{request.reason}</p>
            <Progress {...request} />
          </li>
        ))}
      </ul>
      {cancelling && (
        <FormDialog
          title="Cancel the rest of this request?"
          verb="Take them out"
          action={() => discussionRequests(project.id).cancel(cancelling)}
          onClose={() => setCancelling(undefined)}
        >
          <p>
            The answers that are still waiting are taken out of their authors’ queues. Those that
            have been looked at again stay as they are now.
          </p>
        </FormDialog>
      )}
    </Card>
  );
}

function Progress({ answers, left, done }: Api["SecondLook"]) {
  if (answers === null || left === null) {
    return (
      !done && (
        <p className="muted small">
          Some are still waiting. They are not counted while any answers are withheld from you.
        </p>
      )
    );
  }
  return (
    <>
      {!done && <ProgressBar label="Looked at again" value={answers - left} max={answers} />}
      <p className="muted small">
        {formatCount(answers - left)} of {counted(answers, "answer")} looked at again
      </p>
    </>
  );
}
