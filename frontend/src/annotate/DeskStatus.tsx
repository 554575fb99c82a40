import type { ReactNode } from "react";

import type { Project } from "../api/types";
import { Button } from "../components/Button";
import { Notice } from "../components/Notice";
import { GuidelineNews } from "../guidelines/GuidelineNews";
import { counted, formatCount } from "../text/numbers";
import type { DeskState } from "./saving/desk";

interface DeskStatusProps {
  project: Project;
  state: DeskState;
  onDismiss: () => void;
  /** Where the annotator is. */
  children?: ReactNode;
}

/** Whether the annotator's work has reached the server, and what they should know. */
export function DeskStatus({ project, state, onDismiss, children }: DeskStatusProps) {
  const { finished, unsaved, trouble, notice, versions } = state;
  const dismiss = (
    <Button compact onClick={onDismiss}>
      Dismiss
    </Button>
  );
  return (
    <>
      <div className="desk-status small muted">
        <div className="desk-place">{children}</div>
        {project.checked && (
          <span title="Some units have a known answer, and look like any other. Your lead sees how yours compare.">
            Work is spot-checked against known answers
          </span>
        )}
        {finished > 0 && <span>{formatCount(finished)} answered just now</span>}
        <span className="save-mark" data-state={unsaved ? (trouble ? "stuck" : "saving") : "saved"}>
          {unsaved ? (trouble ? "Not saved yet" : "Saving…") : "All saved"}
        </span>
      </div>
      <GuidelineNews
        project={project}
        newest={Math.max(versions?.guideline_version ?? 0, project.guideline_version)}
      />
      {trouble && unsaved > 0 && (
        <Notice tone="warning">
          {trouble.message} This browser keeps {counted(unsaved, "answer")} and will send{" "}
          {unsaved === 1 ? "it" : "them"} as soon as it can.
        </Notice>
      )}
      {notice && (
        <Notice tone="warning" action={dismiss}>
          {notice}
        </Notice>
      )}
    </>
  );
}
