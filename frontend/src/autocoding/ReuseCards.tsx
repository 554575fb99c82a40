import { useMutation } from "@tanstack/react-query";
import { Link } from "wouter";

import { Button, buttonClass } from "../components/Button";
import { Card } from "../components/Card";
import { ErrorState } from "../components/ErrorState";
import { isUnderWay } from "../jobs/useJobs";
import { projectPath } from "../projects/addresses";
import { counted } from "../text/numbers";
import type { AppliedProps } from "./AppliedCard";
import { codingRequests, modelAddress } from "./requests";

/** The applied model on other text: in this project, or on the command line. */
export function ReuseCards({ setting: { project, status, leads }, applied }: AppliedProps) {
  const { new_units: waiting, new_coded: coded } = applied;
  const code = useMutation({ mutationFn: codingRequests(project.id).codeNewUnits });
  const same = `the same model${applied.target === null ? "" : " and thresholds"}`;
  return (
    <div className="coding-pair">
      <Card title="New documents">
        <p>
          <Link href={projectPath(project.id, "documents")}>Documents</Link> that are added later
          can be coded with {same}. No guarantee covers them, so audit them separately.
        </p>
        {coded > 0 && <p>Coded so far: {counted(coded, "new unit")}.</p>}
        {waiting > 0 &&
          (leads && !applied.outdated ? (
            <div>
              <Button busy={code.isPending || isUnderWay(status.job)} onClick={() => code.mutate()}>
                Code {counted(waiting, "new unit")}
              </Button>
            </div>
          ) : (
            <p>Not coded yet: {counted(waiting, "new unit")}.</p>
          ))}
        <ErrorState error={code.error} />
      </Card>
      <Card title="The model as a file">
        <p>To code a file without a server, with {same}:</p>
        <p>
          <code>movestep predict MODEL.zip FILE</code>
        </p>
        <p className="muted small">
          The model holds words from your corpus, so share it as carefully as the text.
          {!leads && " A lead can download it."}
        </p>
        {leads && (
          <div>
            <a download className={buttonClass()} href={modelAddress(project.id)}>
              Download model {applied.model.number}
            </a>
          </div>
        )}
      </Card>
    </div>
  );
}
