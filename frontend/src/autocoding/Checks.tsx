import { useMutation } from "@tanstack/react-query";
import type { ComponentProps } from "react";
import { Link } from "wouter";

import type { Project } from "../api/types";
import { Button, buttonClass } from "../components/Button";
import { ErrorState } from "../components/ErrorState";
import { Notice } from "../components/Notice";
import { projectPath } from "../projects/addresses";
import { counted, formatCount } from "../text/numbers";
import type { Board } from "./board";
import { codingRequests, shownOptions } from "./requests";

interface AskButtonProps extends ComponentProps<typeof Button> {
  board: Board;
  /** By default, all that are worth checking. */
  labels?: number[];
}

export function AskButton({ board, labels, ...button }: AskButtonProps) {
  const { askForChecks } = codingRequests(board.project.id);
  const ask = useMutation({
    mutationFn: () => askForChecks({ ...shownOptions(board.model, board.plan), labels }),
  });
  if (!board.leads) return null;
  return (
    <>
      <Button busy={ask.isPending || board.behind} onClick={() => ask.mutate()} {...button} />
      <ErrorState error={ask.error} />
    </>
  );
}

export function AnnotateLink({ project }: { project: Project }) {
  if (!project.codes) return null;
  return (
    <Link className={buttonClass()} href={projectPath(project.id, "annotate")}>
      Answer them in Annotate
    </Link>
  );
}

export function AdjudicationLink({ project, cases }: { project: Project; cases: number }) {
  return (
    <Link href={projectPath(project.id, "adjudication")}>
      {counted(cases, "dispute")} to adjudicate
    </Link>
  );
}

export function ChecksNotices({ board }: { board: Board }) {
  const { project, plan, status, leads } = board;
  const cancel = useMutation({ mutationFn: codingRequests(project.id).cancelChecks });
  const ofAudits = status.applied?.audits.reduce((sum, audit) => sum + audit.queued, 0) ?? 0;
  const queued = plan.checks_queued - ofAudits;
  const needed = plan.guarantees.reduce((sum, { next }) => sum + (next?.queued ?? 0), 0);
  const gain = plan.hoped.units - plan.now.units;
  const steps = gain - (plan.hoped.move_only - plan.now.move_only);
  const disputed = plan.guarantees.filter(({ next }) => next?.disputed && !next.failed).length;
  return (
    <>
      {plan.checks_to_ask > 0 && (
        <Notice
          title={`${counted(plan.checks_to_ask, plan.now.units ? "more check" : "check")} worth making`}
          action={
            <AskButton board={board} variant="primary">
              Ask for {counted(plan.checks_to_ask, "check")}
            </AskButton>
          }
        >
          In a check, an annotator accepts or rejects one proposed label. If the tests pass,{" "}
          {gain > 0
            ? `${formatCount(gain)} more ${gain === 1 ? "unit gets" : "units get"} a code.`
            : "more units get their full code."}{" "}
          {steps > gain && `In all, ${counted(steps, "more unit")} would have a step. `}
          After a test passes, a looser threshold may need another batch of checks.
        </Notice>
      )}
      {queued > 0 && (
        <Notice
          tone="neutral"
          title={`${counted(queued, "check")} in the annotators’ queue`}
          action={
            <div className="row">
              <AnnotateLink project={project} />
              {leads && (
                <Button busy={cancel.isPending} onClick={() => cancel.mutate()}>
                  Cancel the checks
                </Button>
              )}
            </div>
          }
        >
          They come after the units that were already waiting, and these figures follow as they are
          answered.
          {needed < queued &&
            ` ${formatCount(queued - needed)} of them would decide nothing with these options.`}
        </Notice>
      )}
      <ErrorState error={cancel.error} />
      {disputed > 0 && (
        <Notice tone="warning" title={`Disputes hold up ${counted(disputed, "test")}`}>
          A case on which annotators differ does not count as right until it is settled in{" "}
          <Link href={projectPath(project.id, "adjudication")}>Adjudication</Link>.
        </Notice>
      )}
    </>
  );
}
