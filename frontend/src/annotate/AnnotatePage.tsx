import "./annotate.css";

import { useEffect, useMemo, useState, useSyncExternalStore } from "react";

import { refreshProject } from "../api/cache";
import { useSchema } from "../api/queries";
import type { ProjectPageProps, Schema } from "../api/types";
import { Empty } from "../components/Empty";
import { ErrorState } from "../components/ErrorState";
import { Loaded } from "../components/Loaded";
import { Loading } from "../components/Loading";
import { Choices } from "./choices";
import { Desk } from "./desk";
import { DeskStatus } from "./DeskStatus";
import { KeysDialog } from "./KeysDialog";
import { NothingToAnswer } from "./NothingToAnswer";
import { UnitForm } from "./UnitForm";

const START_POLL_MS = 3000;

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
  const [desk] = useState(() => new Desk(project, user));
  const state = useSyncExternalStore(desk.subscribe, desk.getState);
  const { hand, history, stepsBack, unsaved, waiting, schemaVersion, trouble } = state;
  const [showsKeys, setShowsKeys] = useState(false);
  const [labelChoices, spanChoices] = useMemo(
    () => [Choices.of(schema, "labels"), Choices.of(schema, "spans")],
    [schema],
  );

  useEffect(() => {
    if ((schemaVersion ?? 0) > schema.version) void refreshProject(project.id, "schema");
  }, [project.id, schema.version, schemaVersion]);

  useEffect(() => {
    if (!unsaved) return;
    const warn = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [unsaved]);

  const earlier = history[stepsBack - 1];
  const assignment = earlier?.assignment ?? hand[0];
  const undo = stepsBack < history.length ? () => desk.step(1) : undefined;
  const status = (
    <DeskStatus
      state={state}
      document={assignment?.document}
      onDismiss={() => desk.dismissNotice()}
    />
  );

  if (!labelChoices && !spanChoices) {
    return (
      <Empty title="There are no labels to choose from">A lead can restore or add some.</Empty>
    );
  }
  if (!assignment) {
    return (
      <div className="page stack">
        {status}
        {trouble && !unsaved && <ErrorState error={trouble} onRetry={() => desk.sync()} />}
        {!trouble && !waiting && <Loading>Getting your next unit…</Loading>}
        {waiting && <NothingToAnswer project={project} reason={waiting} onUndo={undo} />}
      </div>
    );
  }
  return (
    <>
      <UnitForm
        key={assignment.id}
        labelChoices={labelChoices}
        spanChoices={spanChoices}
        assignment={assignment}
        earlier={earlier}
        history={history}
        status={status}
        onDecide={(decision) =>
          desk.submit(assignment, { ...decision, schema_version: schema.version })
        }
        onKeep={() => desk.step(-1)}
        onUndo={undo}
        onHelp={() => setShowsKeys(true)}
      />
      {showsKeys && <KeysDialog onClose={() => setShowsKeys(false)} />}
    </>
  );
}
