import { Link } from "wouter";

import type { Project } from "../api/types";
import { Button, buttonClass } from "../components/Button";
import { Empty } from "../components/Empty";
import { Kbd } from "../components/Kbd";
import { projectPath } from "../projects/addresses";
import type { DeskState } from "./desk";
import { useKeys } from "./useKeys";

type Reason = NonNullable<DeskState["waiting"]>;

const REASONS: Record<Reason, { title: string; text: string; page: string; link: string }> = {
  not_started: {
    title: "This project has not started",
    text: "Your first unit appears here as soon as a lead starts it.",
    page: "",
    link: "Finish setting up",
  },
  not_coding: {
    title: "You are not coding in this project",
    text: "A lead can change that on the Members page.",
    page: "members",
    link: "Open Members",
  },
  held_by_others: {
    title: "Colleagues have the remaining units",
    text: "If they leave any for 15 minutes, those come to you. This page keeps checking.",
    page: "",
    link: "Open the overview",
  },
  finished: {
    title: "There is nothing left for you to answer",
    text: "If documents are added, their units appear here.",
    page: "export",
    link: "Export the labels",
  },
};

interface NothingToAnswerProps {
  project: Project;
  reason: Reason;
  onUndo?: () => void;
}

export function NothingToAnswer({ project, reason, onUndo }: NothingToAnswerProps) {
  const { title, text, page, link } = REASONS[reason];
  useKeys((key) => {
    const undoes = key === "ArrowLeft" || key === "Undo";
    if (undoes) onUndo?.();
    return undoes;
  });
  const actions = (
    <>
      {project.role === "lead" && (
        <Link className={buttonClass({ variant: "primary" })} href={projectPath(project.id, page)}>
          {link}
        </Link>
      )}
      {onUndo && (
        <Button onClick={onUndo}>
          Undo <Kbd>←</Kbd>
        </Button>
      )}
    </>
  );
  return (
    <Empty title={title} action={actions}>
      {text}
    </Empty>
  );
}
