import { useState } from "react";
import { Link } from "wouter";

import type { Api } from "../api/types";
import { Button, buttonClass } from "../components/Button";
import { Card } from "../components/Card";
import { Figure } from "../components/Figure";
import { FormDialog } from "../components/FormDialog";
import { Notice } from "../components/Notice";
import { numeric, Table } from "../components/Table";
import { isUnderWay } from "../jobs/useJobs";
import { projectPath } from "../projects/addresses";
import { formatMoment } from "../text/dates";
import { counted, formatCount } from "../text/numbers";
import type { Setting } from "./board";
import { codingRequests } from "./requests";
import {
  evidenceInWords,
  formatThreshold,
  formatTarget,
  guaranteeInWords,
  mayFallShort,
} from "./wording";

export interface AppliedProps {
  setting: Setting;
  applied: Api["Applied"];
}

function promiseOf({ target, together }: Api["Applied"], hasSteps: boolean): string {
  if (target === null) return "at the best guess, with no guarantee.";
  const promise = `at a precision of ${formatTarget(target)}, with ${guaranteeInWords(together, hasSteps)}.`;
  return together ? `${promise} ${mayFallShort(hasSteps)}` : promise;
}

export function AppliedCard({ setting, applied }: AppliedProps) {
  const { project, status, hasSteps, leads } = setting;
  const [undoing, setUndoing] = useState(false);
  const corpus = (state: Api["SelectionState"]) => projectPath(project.id, `corpus?state=${state}`);
  return (
    <Card
      title="Auto-codes are applied"
      intro={`Model ${applied.model.number}, ${formatMoment(applied.applied_at)}, ${promiseOf(applied, hasSteps)}`}
      actions={
        <>
          <Link className={buttonClass()} href={projectPath(project.id, "export")}>
            Export the coded corpus
          </Link>
          {leads && (
            <Button busy={isUnderWay(status.job)} onClick={() => setUndoing(true)}>
              Undo…
            </Button>
          )}
        </>
      }
    >
      {applied.outdated && (
        <Notice tone="warning" title="The labels have changed since">
          The auto-codes were made and tested for the earlier labels. Freeze a new model and code
          again.
        </Notice>
      )}
      <dl className="figures">
        <Figure name="Units auto-coded" value={formatCount(applied.units)}>
          <Link href={corpus("auto_coded")}>See them in the corpus</Link>
        </Figure>
        <Figure name="Of those, finished" value={formatCount(applied.settled)}>
          Any others still go to people.
        </Figure>
        <Figure name="Overruled by a check" value={formatCount(applied.overruled)}>
          {applied.overruled > 0 && <Link href={corpus("overruled")}>See the overruled</Link>}
        </Figure>
        <Figure name="Answered since" value={formatCount(applied.answered_since)}>
          A person’s answer always wins.
        </Figure>
      </dl>
      <Details setting={setting} applied={applied} />
      {undoing && (
        <FormDialog
          danger
          title={`Remove the auto-codes of ${counted(applied.units, "unit")}?`}
          verb="Undo the auto-codes"
          action={codingRequests(project.id).undo}
          onClose={() => setUndoing(false)}
        >
          <ul className="bullets">
            <li>The units go back to people, and the audits’ results are dropped.</li>
            <li>People’s answers and checks stay. So does the frozen model.</li>
          </ul>
        </FormDialog>
      )}
    </Card>
  );
}

function Details({ setting: { project, hasSteps }, applied }: AppliedProps) {
  return (
    <>
      <details>
        <summary>What was coded, by label</summary>
        <Table label="What was coded" columns={["Label", numeric("Units")]}>
          {applied.labels.map(({ label, path, units }) => (
            <tr key={label}>
              <th scope="row">
                <Link href={projectPath(project.id, `corpus?state=auto_coded&auto_code=${label}`)}>
                  <bdi>{path}</bdi>
                </Link>
              </th>
              <td className="number">{formatCount(units)}</td>
            </tr>
          ))}
        </Table>
        {hasSteps && (
          <p className="muted small">A move counts the units that got it without a step.</p>
        )}
      </details>
      {applied.evidence.length > 0 && (
        <details>
          <summary>Thresholds and their evidence</summary>
          <Table label="Thresholds" columns={["Label", "Test", numeric("Threshold")]}>
            {applied.evidence.map((proof) => (
              <tr key={proof.label}>
                <th scope="row">
                  <bdi>{proof.path}</bdi>
                </th>
                <td>{evidenceInWords(proof)}</td>
                <td className="number">{formatThreshold(proof.threshold)}</td>
              </tr>
            ))}
          </Table>
        </details>
      )}
    </>
  );
}
