import { useMemo } from "react";

import { Choices, inUse } from "../annotate/choices";
import { Drafts } from "../annotate/saving/drafts";
import type { Answer, Reply } from "../annotate/task";
import { UnitForm } from "../annotate/UnitForm";
import type { ComparedUnit, ProjectPageProps, Schema } from "../api/types";
import { directionOf } from "../text/direction";
import type { Decision } from "./decision";
import { marksIn } from "./points";

/** No annotation has it, so a draft here never meets one of the reviewer's own answers. */
const REVISION = -1;

interface FullEditProps extends ProjectPageProps {
  schema: Schema;
  unit: ComparedUnit;
  decision: Decision;
  note: string;
  onDone: (decision: Decision, note: string) => void;
}

/** The decision on the annotator's screen, where a span can be drawn or its edges moved. */
export function FullEdit({ project, user, schema, unit, decision, note, onDone }: FullEditProps) {
  const layers = useMemo(() => inUse(schema.layers.map((each) => new Choices(each))), [schema]);
  const drafts = useMemo(() => new Drafts(user, project), [user, project]);
  const task = useMemo(
    () => ({ ...unit, unit: unit.id, suggestion: null, question: null }),
    [unit],
  );
  const answer = useMemo(() => decision.answer, [decision]);
  const cancel = () => onDone(decision, note);

  function apply(reply: Reply) {
    const said = (given: Answer, layer: string) =>
      marksIn(schema, { [layer]: given[layer] ?? {} })
        .map(({ key }) => key)
        .sort()
        .join();
    // A tie in a layer that was left alone is still to be decided.
    const changed = Object.entries(reply.answer).filter(
      ([layer]) => said(reply.answer, layer) !== said(answer, layer),
    );
    const words = reply.flagged ? `Unsure. ${reply.comment}`.trim() : reply.comment;
    onDone(decision.take(Object.fromEntries(changed)), words);
  }

  if (!layers) return null;
  const earlier = { answer, comment: note, flagged: false, skipped: false, skip_reason: "" };
  return (
    <div className="full-edit">
      <UnitForm
        {...{ user, layers, task, drafts }}
        project={{ ...project, may_add_labels: false }}
        earlier={{ ...earlier, revision: REVISION }}
        lately={unit.answers.map((given) => given.answer)}
        commands={[]}
        around={(text) => (
          <>
            <p className="muted small">
              You are editing the resolution. Save takes your changes back to the points, and Keep
              leaves them out.
            </p>
            <section className="passage" aria-label="The unit" tabIndex={0}>
              <p dir={directionOf(unit.text)}>{text}</p>
            </section>
          </>
        )}
        onReply={apply}
        onNext={cancel}
        onBack={undefined}
      />
    </div>
  );
}
