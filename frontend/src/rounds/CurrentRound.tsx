import { useState } from "react";
import { Link } from "wouter";

import type { Api, Project } from "../api/types";
import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { Empty } from "../components/Empty";
import { projectPath } from "../projects/addresses";
import { formatMoment } from "../text/dates";
import { counted, formatCount } from "../text/numbers";
import { HandOnDialog } from "./HandOnDialog";
import { PlanDialog } from "./PlanDialog";
import { RoundProgress } from "./RoundProgress";
import { overlapInWords, roundTitle } from "./wording";

interface CurrentRoundProps {
  project: Project;
  round: Api["Round"];
  coders: Api["Name"][];
}

export function CurrentRound({ project, round, coders }: CurrentRoundProps) {
  const [planning, setPlanning] = useState<"this" | "next">();
  const [from, setFrom] = useState<Api["Part"]>();
  const plans = project.role === "lead" && coders.length > 0;
  const each = overlapInWords(round.overlap, round.share, round.share_overlap);
  const hasHeir = round.people.some((part) => coders.some(({ id }) => id !== part.annotator));
  return (
    <Card
      title={roundTitle(round)}
      intro={`Since ${formatMoment(round.created_at)}. Each unit is answered by ${each}.${round.everyone ? " Everyone who codes takes part, without a limit." : ""}`}
      actions={
        plans && (
          <>
            <Button onClick={() => setPlanning("this")}>Change the plan</Button>
            <Button variant="primary" onClick={() => setPlanning("next")}>
              Start round {round.number + 1}
            </Button>
          </>
        )
      }
    >
      {round.units > 0 && (
        <p>
          {counted(round.units, "unit")} answered in this round, {formatCount(round.double_coded)}{" "}
          of them by two or more.{" "}
          {round.double_coded > 0 && (
            <Link href={projectPath(project.id, `agreement?round=${round.number}`)}>
              See their agreement
            </Link>
          )}
        </p>
      )}
      {round.people.length > 0 ? (
        <RoundProgress people={round.people} onHandOn={plans && hasHeir ? setFrom : undefined} />
      ) : (
        <Empty title="Nobody codes in this round">
          A lead chooses who codes on the{" "}
          <Link href={projectPath(project.id, "members")}>Members page</Link>.
        </Empty>
      )}
      {planning && (
        <PlanDialog
          {...{ project, round, coders }}
          next={planning === "next"}
          onClose={() => setPlanning(undefined)}
        />
      )}
      {from && (
        <HandOnDialog
          {...{ round, from, coders }}
          projectId={project.id}
          onClose={() => setFrom(undefined)}
        />
      )}
    </Card>
  );
}
