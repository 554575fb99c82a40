import { useEffect, useMemo, useState } from "react";
import { Link } from "wouter";

import { refreshProject } from "../api/cache";
import { useSchema } from "../api/queries";
import type { ProjectPageProps, Schema } from "../api/types";
import { Badge } from "../components/Badge";
import { Empty } from "../components/Empty";
import { ErrorState } from "../components/ErrorState";
import { Loaded } from "../components/Loaded";
import { Loading } from "../components/Loading";
import { Notice } from "../components/Notice";
import { lazyPage } from "../shell/lazyPage";
import { projectPath } from "../projects/addresses";
import { Choices, inUse, optionFor } from "./choices";
import { DeskStatus } from "./DeskStatus";
import type { FormProps } from "./form";
import { MyAnswers } from "./MyAnswers";
import { NothingToAnswer } from "./NothingToAnswer";
import { Passage } from "./Passage";
import { QuestionForm } from "./QuestionForm";
import { QueueDesk } from "./saving/queueDesk";
import { useDesk } from "./saving/useDesk";
import { UnitForm } from "./UnitForm";
import { useKeys } from "./useKeys";

const START_POLL_MS = 3000;
const Practice = lazyPage(() => import("../practice/Practice"));

export default function AnnotatePage({ project, user }: ProjectPageProps) {
  const schema = useSchema(project.id);
  const started = project.started_at !== null;

  useEffect(() => {
    if (started) return;
    const timer = setInterval(() => void refreshProject(project.id, "details"), START_POLL_MS);
    return () => clearInterval(timer);
  }, [project.id, started]);

  if (!started || project.member === null) {
    return (
      <div className="page">
        <NothingToAnswer project={project} reason={started ? "not_coding" : "not_started"} />
      </div>
    );
  }
  return (
    <Loaded query={schema}>
      {(loaded) => <Annotating project={project} user={user} schema={loaded} />}
    </Loaded>
  );
}

function Annotating({ project, user, schema }: ProjectPageProps & { schema: Schema }) {
  const [desk] = useState(() => new QueueDesk(project, user));
  const state = useDesk(desk, project, schema);
  const { hand, history, stepsBack, revisited, unsaved, waiting, trouble } = state;
  const [listing, setListing] = useState(false);
  const everyLayer = useMemo(() => schema.layers.map((layer) => new Choices(layer)), [schema]);
  const layers = useMemo(() => inUse(everyLayer), [everyLayer]);
  if (!layers) {
    return (
      <Empty title="There are no labels to choose from">A lead can restore or add some.</Empty>
    );
  }

  if (waiting === "practice" && hand.length === 0 && !revisited && !stepsBack) {
    return (
      <Practice
        {...{ project, user, schema, layers }}
        drafts={desk.drafts}
        onDone={() => desk.refresh()}
      />
    );
  }

  const earlier = revisited ?? history[stepsBack - 1];
  const assignment = earlier?.assignment ?? hand[0];
  const onBack = revisited || stepsBack < history.length ? () => desk.step(1) : undefined;
  const onList = () => setListing(true);
  const list = listing && (
    <MyAnswers
      {...{ project, schema, unsaved }}
      onOpen={(own) => desk.revisit(own)}
      onClose={() => setListing(false)}
    />
  );
  const place =
    assignment &&
    projectPath(project.id, `read?document=${assignment.document_id}&unit=${assignment.unit}`);
  const status = (
    <DeskStatus project={project} state={state} onDismiss={() => desk.dismissNotice()}>
      {place && project.may_browse ? (
        <Link href={place} className="truncated" title="Open in reading mode">
          <bdi>{assignment.document}</bdi>
        </Link>
      ) : (
        <bdi className="truncated">{assignment?.document}</bdi>
      )}
      {earlier && (
        <Badge tone="info">{`Your earlier answer${revisited ? "" : `, ${stepsBack} back`}`}</Badge>
      )}
    </DeskStatus>
  );

  if (!assignment) {
    const rechecked =
      waiting === "not_coding" && state.finished > 0 && project.role !== "annotator";
    return (
      <div className="page stack">
        {status}
        <WaitingKeys onUndo={onBack} onList={onList} />
        {trouble && !unsaved && <ErrorState error={trouble} onRetry={() => desk.sync()} />}
        {!trouble && !waiting && <Loading>Getting your next unit…</Loading>}
        {waiting && waiting !== "practice" && (
          <NothingToAnswer
            project={project}
            reason={rechecked ? "recheck_done" : waiting}
            onUndo={onBack}
            onList={onList}
          />
        )}
        {list}
      </div>
    );
  }
  const shown = { schema_version: schema.version, guideline_version: project.guideline_version };
  const form: FormProps = {
    ...{ project, user, layers, earlier, onBack },
    task: assignment,
    lately: history.map(({ answer }) => answer),
    drafts: desk.drafts,
    around: (unit) => (
      <>
        {status}
        {assignment.second_look && !earlier && (
          <Notice title="Please look at your answer again">
            <p dir="auto">{assignment.second_look.reason}</p>
            <p className="muted">Your answer is filled in. Change it, or press Enter to keep it.</p>
          </Notice>
        )}
        <Passage assignment={assignment}>{unit}</Passage>
      </>
    ),
    commands: [{ name: "My answers", key: "=", run: onList }],
    onReply: (reply) => desk.submit(assignment, { ...reply, ...shown }),
    onNext: () => desk.step(-1),
  };
  // A label can be retired, or be newer than the loaded schema, while its question waits.
  const proposed = assignment.question && optionFor(everyLayer, assignment.question);
  return (
    <>
      {proposed ? (
        <QuestionForm {...form} proposed={proposed} />
      ) : assignment.question ? (
        <Loading />
      ) : (
        <UnitForm {...form} />
      )}
      {list}
    </>
  );
}

/** The last answer can be taken back also while the next unit is on its way, or out of reach. */
function WaitingKeys({ onUndo, onList }: { onUndo: (() => void) | undefined; onList: () => void }) {
  useKeys(() => ({ ArrowLeft: onUndo, "<": onUndo, Undo: onUndo, "=": onList }));
  return null;
}
