import { Link } from "wouter";

import { Button } from "../components/Button";
import { Empty } from "../components/Empty";
import { Kbd } from "../components/Kbd";
import { projectPath } from "../projects/addresses";
import { counted } from "../text/numbers";

import type { QueueState, View } from "./queue";

const ARRIVALS = {
  all: "Units come here when their answers conflict, or someone flags or escalates them.",
  escalated: "Units come here when a reviewer escalates them, from this queue or a discussion.",
  flagged: "Units come here when an annotator marks an answer as unsure.",
  conflicting: "Units come here when everyone who was asked has answered, and the answers differ.",
  doubted: "A search lists the units that the model would label differently.",
};

interface EmptyQueueProps {
  projectId: number;
  view: View;
  state: QueueState;
  onBack: (() => void) | undefined;
  onReturn: () => void;
}

export function EmptyQueue({ projectId, view, state, onBack, onReturn }: EmptyQueueProps) {
  const passed = Math.min(state.passed.length, state.latest?.total ?? 0);
  const actions = (
    <>
      {passed > 0 && (
        <Button variant="primary" onClick={onReturn}>
          Return to the {counted(passed, "unit")} passed over
        </Button>
      )}
      {onBack && (
        <Button onClick={onBack}>
          Back <Kbd>&lt;</Kbd>
        </Button>
      )}
      <Link href={projectPath(projectId, "agreement")}>See agreement</Link>
    </>
  );
  const title = passed ? "The end of the queue" : "Nothing to decide";
  return (
    <div className="card">
      <Empty title={view.label ? `${title} for this label` : title} action={actions}>
        {ARRIVALS[view.cause ?? "all"]}
      </Empty>
    </div>
  );
}
