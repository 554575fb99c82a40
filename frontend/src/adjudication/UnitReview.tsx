import { useLayoutEffect, useRef, useState } from "react";

import type { Api, ProjectPageProps, Schema } from "../api/types";
import { LabelNotes } from "../labels/LabelNotes";
import { Answers } from "./Answers";
import { Causes } from "./Causes";
import { Decision } from "./decision";
import { useReviewKeys } from "./deciding";
import { FullEdit } from "./FullEdit";
import { ModelView } from "./ModelView";
import { openRows, PointList } from "./PointList";
import type { Mark } from "./points";
import { ReviewActions } from "./ReviewActions";
import { ReviewPassage } from "./ReviewPassage";

type Unit = Api["ReviewUnit"];

export interface Reviewing extends ProjectPageProps {
  schema: Schema;
  onSave: (unit: Unit, resolution: Api["ResolutionRequest"]) => void;
  onEscalated: (unit: Unit) => void;
  onPass: (unit: Unit) => void;
  onBack: (() => void) | undefined;
}

export function UnitReview(props: Reviewing & { unit: Unit; unsaved?: Api["ResolutionRequest"] }) {
  const { project, user, unit, unsaved } = props;
  // The decision is made of this schema's labels, and is saved under its version.
  const [schema] = useState(props.schema);
  const [decision, setDecision] = useState(() =>
    Decision.of(schema, unit).take(unsaved?.answer ?? {}),
  );
  const [note, setNote] = useState(unsaved?.note ?? "");
  const [pointed, setPointed] = useState<Mark>();
  const [nudged, setNudged] = useState(false);
  const [editing, setEditing] = useState(false);
  const element = useRef<HTMLDivElement>(null);

  // Left on a tab or a button, the focus would take Enter for itself.
  useLayoutEffect(() => {
    element.current?.focus({ preventScroll: true });
  }, [editing]);

  function save() {
    if (decision.undecided.length) {
      setNudged(true);
      return;
    }
    props.onSave(unit, {
      answer: decision.answer,
      schema_version: schema.version,
      base: unit.decision?.id ?? null,
      last_annotation: Math.max(...unit.answers.map(({ id }) => id)),
      note,
    });
  }
  useReviewKeys({ Enter: !editing && save });

  function change(next: Decision, about?: Mark) {
    setDecision(next);
    setNudged(false);
    if (about) setPointed(about);
  }

  if (editing) {
    return (
      <FullEdit
        {...{ project, user, schema, unit, decision, note }}
        onDone={(next, newNote) => {
          change(next);
          setNote(newNote);
          setEditing(false);
        }}
      />
    );
  }
  const shared = { schema, unit, decision, onChange: change };
  const defined = (
    pointed ??
    openRows(decision)[0] ??
    decision.layers.flatMap((layer) => decision.rows(layer))[0]
  )?.label;
  return (
    <div ref={element} className="review" tabIndex={-1}>
      <ReviewPassage {...{ unit, decision, pointed }} />
      <Causes projectId={project.id} unit={unit} />
      <div className="review-columns" role="region" aria-label="Points and answers" tabIndex={0}>
        <div className="stack">
          <ModelView {...shared} />
          <PointList {...shared} onPoint={setPointed} />
        </div>
        <div className="stack">
          <Answers {...shared} />
          {defined && (
            <section className="review-definition stack tight" aria-label="Definition">
              <LabelNotes label={defined} />
            </section>
          )}
        </div>
      </div>
      <ReviewActions
        {...props}
        {...shared}
        {...{ note, nudged }}
        onNote={setNote}
        onEdit={() => setEditing(true)}
        onSubmit={save}
      />
    </div>
  );
}
