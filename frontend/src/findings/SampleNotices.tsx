import { Link } from "wouter";

import type { Project } from "../api/types";
import { Notice } from "../components/Notice";
import { asSentence } from "../overview/estimates";
import { projectPath } from "../projects/addresses";
import { hasRole } from "../projects/roles";
import { counted } from "../text/numbers";
import { describeCoverage, type Result } from "./wording";

/** What the reference sample lacks, and what to do about it. */
export function SampleNotices({ project, result }: { project: Project; result: Result }) {
  const missing = result.labels.filter(({ prevalence }) => prevalence.value === null);
  const all = missing.length === result.labels.length;
  const coverage = describeCoverage(result);
  const settings = hasRole(project, "lead") ? (
    <Link href={projectPath(project.id, "settings")}>settings</Link>
  ) : (
    "settings"
  );
  return (
    <>
      {missing[0] && (
        <Notice
          tone="warning"
          title={`Corrected shares are undefined${all ? "" : ` for ${counted(missing.length, "label")}`}`}
        >
          <p>{asSentence(missing[0].prevalence.reason ?? "")}</p>
          {project.reference_size === 0 ? (
            <p>
              This project has no reference sample. A lead can give it a size in the {settings}.
            </p>
          ) : (
            <p>
              {project.started_at ? "Have" : "Start the project, have"} people answer more of the
              queue, where a fifth of each batch is from the sample, and then update.{" "}
              {!all && "Answers given before a label was added do not count for it. "}A corpus of
              under 200 units has no sample: code every unit.
            </p>
          )}
        </Notice>
      )}
      {coverage && (
        <Notice tone="warning" title="The sample does not cover the whole corpus">
          {coverage} Documents that were added later get their own share of the sample: have people
          answer more of the queue, and then update.
        </Notice>
      )}
    </>
  );
}
