import "./setup.css";

import { Link } from "wouter";

import type { Project } from "../api/types";
import { buttonClass } from "../components/Button";
import { projectPath } from "../projects/addresses";
import { hasRole } from "../projects/roles";
import { StepMark } from "./StepMark";
import { type SetupStep, setupSteps } from "./steps";

const START: SetupStep = { page: "", title: "Start", summary: "", done: false };

interface SetupTrailProps {
  project: Project;
  page: string;
  /** Something on the page still waits to be confirmed, so moving on would lose sight of it. */
  unfinished?: boolean;
}

/** Before the start, shows a lead where this page stands in the setup, and leads on. */
export function SetupTrail({ project, page, unfinished }: SetupTrailProps) {
  if (project.started_at || !hasRole(project, "lead")) return null;
  const steps = [...setupSteps(project), START];
  const here = steps.findIndex((step) => step.page === page);
  const next = steps[here + 1] ?? START;
  const ready = steps[here]?.done || steps[here]?.optional;
  return (
    <nav className="setup-trail row spread" aria-label="Setup">
      <ol className="plain-list row">
        {steps.map((step, index) => (
          <li key={step.page} aria-current={index === here ? "step" : undefined}>
            <StepMark number={index + 1} done={step.done} />
            {step.title}
          </li>
        ))}
      </ol>
      {!unfinished && (
        <Link
          href={projectPath(project.id, next.page)}
          className={buttonClass({ variant: ready ? "primary" : "plain", compact: true })}
        >
          Next: {next.title.toLowerCase()}
        </Link>
      )}
    </nav>
  );
}
