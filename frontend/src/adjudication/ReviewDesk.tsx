import { useEffect, useState, useSyncExternalStore } from "react";
import { useLocation } from "wouter";

import type { Api, ProjectPageProps, Schema } from "../api/types";
import { WithheldNotice } from "../comparing/WithheldNotice";
import { ErrorState } from "../components/ErrorState";
import { Loading } from "../components/Loading";
import { formatCount } from "../text/numbers";
import { useReviewKeys } from "./deciding";
import { DoubtSearch } from "./DoubtSearch";
import { EmptyQueue } from "./EmptyQueue";
import { OpenedUnit } from "./OpenedUnit";
import type { Outbox } from "./outbox";
import { ReviewQueue, type View } from "./queue";
import { queuePath, QueueTabs } from "./QueueTabs";
import { type Reviewing, UnitReview } from "./UnitReview";
import { SaveMark, UnsavedNotices } from "./UnsavedNotices";

const EXCERPT_CHARS = 80;

interface ReviewDeskProps extends ProjectPageProps {
  schema: Schema;
  view: View;
  outbox: Outbox;
}

/** One tab of the queue, or the one unit that a link has opened. */
export function ReviewDesk({ project, user, schema, view, outbox }: ReviewDeskProps) {
  const [, navigate] = useLocation();
  const [queue] = useState(() => new ReviewQueue(project.id, view, outbox));
  const state = useSyncExternalStore(queue.subscribe, queue.getState);
  const unsaved = useSyncExternalStore(outbox.subscribe, outbox.getState);
  const [trail, setTrail] = useState<number[]>([]);
  const [decided, setDecided] = useState(false);
  const [opened, setOpened] = useState({ unit: view.unit, times: 0 });
  const open = (unit: number | undefined) => setOpened({ unit, times: opened.times + 1 });
  const { latest, ahead, error } = state;

  // Each save changes the counts.
  useEffect(() => void queue.fill(), [queue, unsaved]);

  function leave(unit: Api["ReviewUnit"], how: "decided" | "passed") {
    queue.leave(unit.id, how);
    if (!view.unit) setTrail([...trail, unit.id]);
    open(view.unit);
  }

  const reviewing: Reviewing = {
    ...{ project, user, schema },
    onSave(unit, body) {
      const excerpt = Array.from(unit.text).slice(0, EXCERPT_CHARS).join("");
      outbox.send({ unit: unit.id, excerpt, body });
      setDecided(true);
      leave(unit, "decided");
    },
    onEscalated: (unit) => leave(unit, "passed"),
    onPass(unit) {
      if (view.unit) navigate(queuePath(project.id, view));
      else leave(unit, unit.causes.length ? "passed" : "decided");
    },
    onBack: trail.length
      ? () => {
          open(trail.at(-1));
          setTrail(trail.slice(0, -1));
        }
      : undefined,
  };

  const back = !opened.unit && !ahead[0] && reviewing.onBack;
  useReviewKeys({ "<": back, ArrowLeft: back });

  function content() {
    if (opened.unit) {
      return <OpenedUnit key={opened.times} id={opened.unit} {...{ outbox, reviewing }} />;
    }
    if (ahead[0]) return <UnitReview key={ahead[0].id} unit={ahead[0]} {...reviewing} />;
    if (error) return <ErrorState error={error} onRetry={queue.fill} />;
    if (state.loading) return <Loading />;
    return (
      <EmptyQueue
        {...{ view, state }}
        projectId={project.id}
        onBack={reviewing.onBack}
        onReturn={queue.returnToPassed}
      />
    );
  }

  return (
    <div className="page adjudication">
      <div className="row spread">
        <h1>Adjudication</h1>
        <p className="row small muted">
          {latest && `${formatCount(latest.counts.resolved)} resolved`}
          {(decided || unsaved.length > 0) && <SaveMark unsaved={unsaved} />}
        </p>
      </div>
      <QueueTabs projectId={project.id} {...{ schema, view, latest }} />
      {view.cause === "doubted" && <DoubtSearch projectId={project.id} onFound={queue.fill} />}
      <UnsavedNotices {...{ outbox, unsaved }} onOpen={open} />
      {content()}
      <WithheldNotice projectId={project.id} units={latest?.withheld ?? 0} />
    </div>
  );
}
