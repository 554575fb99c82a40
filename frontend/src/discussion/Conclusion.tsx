import { useLayoutEffect, useRef, useState } from "react";
import { Link } from "wouter";

import { Notice } from "../components/Notice";
import { projectPath } from "../projects/addresses";
import { hasRole } from "../projects/roles";
import type { CaseProps } from "./CaseCard";
import { SendBackButton } from "./SendBackButton";

const TITLES = {
  rule: "Rule",
  settled: "Settled without a rule",
  parked: "Parked until the next round",
  escalated: "Escalated to adjudication",
};

/** How a case ended, and what follows from that. */
export function Conclusion({ project, label, item }: CaseProps) {
  const { outcome, rule, guideline_version: version, unit } = item;
  const element = useRef<HTMLDivElement>(null);
  const [first] = useState(outcome);
  // The button that had the focus goes when the case ends.
  useLayoutEffect(() => {
    if (outcome !== first && document.activeElement === document.body) {
      element.current?.focus({ preventScroll: true });
    }
  }, [outcome, first]);

  if (outcome === "open") return null;
  const sendBack = outcome === "rule" && hasRole(project, "lead") && (
    <SendBackButton projectId={project.id} label={label} reason={rule} />
  );
  const decided = outcome === "rule" || outcome === "settled";
  return (
    <div ref={element} className="case-conclusion" tabIndex={-1}>
      <Notice tone={decided ? "success" : "neutral"} title={TITLES[outcome]} action={sendBack}>
        {rule && <p dir="auto">{rule}</p>}
        <p className="row">
          {version !== null && (
            <Link href={projectPath(project.id, `guidelines?version=${version}`)}>
              In the guidelines since version {version}
            </Link>
          )}
          {outcome !== "parked" && hasRole(project, "reviewer") && (
            <Link href={projectPath(project.id, `adjudication?unit=${unit.id}`)}>
              {unit.resolution ? "Change the resolution" : "Resolve"}
            </Link>
          )}
        </p>
      </Notice>
    </div>
  );
}
