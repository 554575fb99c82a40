import type { ReactNode } from "react";

import type { Project, ProjectPageProps } from "../api/types";
import type { Choices } from "./choices";
import type { Drafts } from "./saving/drafts";
import type { Answer, Reply, Revision, Task } from "./task";

/** A command of the page around the form, with its button and its key. */
export interface Command {
  name: string;
  key: string;
  run: (() => void) | undefined;
}

/** What the queue or reading mode gives a form. */
export interface FormProps extends ProjectPageProps {
  layers: readonly [Choices, ...Choices[]];
  task: Task;
  /** Set when the annotator has answered or skipped this unit before. */
  earlier: Revision | undefined;
  /** Their latest answers, whose labels are offered where there is no suggestion. */
  lately: readonly Answer[];
  drafts: Drafts;
  /** Lays out everything above the answer, given the unit itself. */
  around: (unit: ReactNode) => ReactNode;
  /** In the queue, going on from a new unit skips it. In a document it is only a step. */
  walks?: boolean;
  /** Why the unit cannot be answered. */
  closed?: string;
  commands: Command[];
  onReply: (reply: Reply) => void;
  onNext: () => void;
  onBack: (() => void) | undefined;
}

/** Whether a question to accept or reject is the exception in this project. */
export function amongFullAnswers(project: Project): boolean {
  return project.mode !== "accept_or_reject";
}
