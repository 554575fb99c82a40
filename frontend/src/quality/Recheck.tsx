import { useState } from "react";
import { Link, useLocation } from "wouter";

import type { Project } from "../api/types";
import { Button, buttonClass } from "../components/Button";
import { FormDialog } from "../components/FormDialog";
import { Notice } from "../components/Notice";
import { projectPath } from "../projects/addresses";
import { NumberField } from "../rounds/NumberField";
import { counted } from "../text/numbers";
import { PersonSelect } from "./PersonSelect";
import { type Person, qualityRequests } from "./requests";

export function RecheckButton({ project, people }: { project: Project; people: Person[] }) {
  const [, navigate] = useLocation();
  const [open, setOpen] = useState(false);
  const [size, setSize] = useState(50);
  const [annotator, setAnnotator] = useState<number>();
  const authors = people.filter(({ id, answered }) => answered > 0 && id !== project.member);
  if (project.member === null || project.started_at === null || authors.length === 0) return null;

  async function draw() {
    await qualityRequests(project.id).recheck({ size, annotator });
    navigate(projectPath(project.id, "annotate"));
  }

  return (
    <>
      <Button onClick={() => setOpen(true)}>Recheck a sample</Button>
      {open && (
        <FormDialog
          title="Recheck a sample"
          verb="Draw and begin"
          action={draw}
          onClose={() => setOpen(false)}
        >
          <p>
            You answer finished units, drawn at random, without seeing anyone’s answers. Theirs are
            then scored against yours. No final label changes.
          </p>
          <NumberField label="How many" min={1} max={1000} value={size} onChange={setSize} />
          <PersonSelect
            label="Whose work"
            anyone="Everyone’s"
            people={authors}
            value={annotator}
            onChange={setAnnotator}
          />
        </FormDialog>
      )}
    </>
  );
}

export function RecheckDue({ projectId, due }: { projectId: number; due: number }) {
  const [asking, setAsking] = useState(false);
  if (due === 0) return null;
  const actions = (
    <div className="row">
      <Link
        className={buttonClass({ variant: "primary", compact: true })}
        href={projectPath(projectId, "annotate")}
      >
        Go on
      </Link>
      <Button compact onClick={() => setAsking(true)}>
        Give up the rest
      </Button>
    </div>
  );
  return (
    <>
      <Notice action={actions}>You have {counted(due, "unit")} left to recheck.</Notice>
      {asking && (
        <FormDialog
          title="Give up the rest of the recheck?"
          verb="Give up"
          action={qualityRequests(projectId).endRecheck}
          onClose={() => setAsking(false)}
        >
          <p>Your answers so far still count. The other units cannot be drawn for you again.</p>
        </FormDialog>
      )}
    </>
  );
}
