import "./setup.css";

import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "wouter";

import { setProject } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Project } from "../api/types";
import { Badge } from "../components/Badge";
import { Button, buttonClass } from "../components/Button";
import { Card } from "../components/Card";
import { ErrorState } from "../components/ErrorState";
import { projectPath } from "../projects/addresses";
import { StepMark } from "./StepMark";
import { setupSteps } from "./steps";

export function Checklist({ project }: { project: Project }) {
  const steps = setupSteps(project);
  const due = steps.find((step) => !step.done && !step.optional);
  const start = useMutation({
    mutationFn: () => unwrap(api.POST("/api/projects/{project_id}/start", inProject(project.id))),
    onSuccess: setProject,
  });
  return (
    <Card title="Set up your project">
      <ol className="plain-list divided">
        {steps.map((step, index) => (
          <Item key={step.page} number={index + 1} {...step}>
            <Link
              href={projectPath(project.id, step.page)}
              className={buttonClass({ variant: step === due ? "primary" : "plain" })}
            >
              {step.done ? `See ${step.page}` : step.title}
            </Link>
          </Item>
        ))}
        <Item
          number={steps.length + 1}
          title="Start"
          done={false}
          summary={
            due
              ? "Possible once there are documents and labels."
              : "Annotators get their first batch. The model learns as they answer."
          }
        >
          <Button
            variant={due ? "plain" : "primary"}
            disabled={Boolean(due)}
            busy={start.isPending}
            onClick={() => start.mutate()}
          >
            Start project
          </Button>
        </Item>
      </ol>
      <ErrorState error={start.error} />
    </Card>
  );
}

interface ItemProps {
  number: number;
  title: string;
  summary: string;
  done: boolean;
  optional?: boolean;
  children: ReactNode;
}

function Item({ number, title, summary, done, optional, children }: ItemProps) {
  return (
    <li className="checklist-item">
      <StepMark number={number} done={done} />
      <div>
        <h3>
          {title} {optional && <Badge>optional</Badge>}
        </h3>
        <p className="muted small">{summary}</p>
      </div>
      {children}
    </li>
  );
}
