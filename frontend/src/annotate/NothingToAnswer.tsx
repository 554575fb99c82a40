import { Link } from "wouter";

import type { Project } from "../api/types";
import { Button, buttonClass } from "../components/Button";
import { Empty } from "../components/Empty";
import { Kbd } from "../components/Kbd";
import { projectPath } from "../projects/addresses";
import type { QueueState } from "./saving/queueDesk";

type Reason = Exclude<QueueState["waiting"], "practice" | null> | "recheck_done";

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
  recheck_done: {
    title: "You have finished the recheck",
    text: "The Quality page compares each annotator’s answers with yours.",
    page: "quality",
    link: "Open Quality",
  },
  not_in_round: {
    title: "You have no work in this round",
    text: "Units appear here when a lead adds you to it, or starts the next.",
    page: "rounds",
    link: "Open Rounds",
  },
  round_done: {
    title: "You have done your part of this round",
    text: "More units appear here when a lead starts the next.",
    page: "rounds",
    link: "Open Rounds",
  },
  held_by_others: {
    title: "Colleagues have the remaining units",
    text: "If they leave any for 15 minutes, those come to you. This page keeps checking.",
    page: "",
    link: "Open the overview",
  },
  finished: {
    title: "There is nothing left for you to answer",
    text: "If a lead adds documents or queues more units, they appear here.",
    page: "export",
    link: "Export the labels",
  },
};

interface NothingToAnswerProps {
  project: Project;
  reason: Reason;
  onUndo?: () => void;
  onList?: () => void;
}

export function NothingToAnswer({ project, reason, onUndo, onList }: NothingToAnswerProps) {
  const { title, text, page, link } = REASONS[reason];
  const actions = (
    <>
      {(project.role === "lead" || reason === "recheck_done") && (
        <Link className={buttonClass({ variant: "primary" })} href={projectPath(project.id, page)}>
          {link}
        </Link>
      )}
      {onUndo && (
        <Button onClick={onUndo}>
          Undo <Kbd>←</Kbd>
        </Button>
      )}
      {onList && (
        <Button onClick={onList}>
          My answers <Kbd>=</Kbd>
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
