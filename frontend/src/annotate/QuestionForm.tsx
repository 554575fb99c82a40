import type { Label } from "../api/types";
import { Button } from "../components/Button";
import { Kbd } from "../components/Kbd";
import { hueStyle } from "../styles/hues";
import { keepFocus } from "./ChoiceRow";
import type { Option } from "./choices";
import type { FormProps } from "./form";
import { LabelTreePanel } from "./LabelTreePanel";
import { unitClass } from "./Passage";
import { UnitActions } from "./UnitActions";
import { useAnswer } from "./useAnswer";
import { useKeys } from "./useKeys";
import { useStateFor } from "./useStateFor";
import { Workspace } from "./Workspace";

/** Accept or reject mode: one proposed label, and one key. */
export function QuestionForm({ proposed, ...form }: FormProps & { proposed: Option }) {
  const { project, user, task, earlier } = form;
  const { choices, label } = proposed;
  const answering = useAnswer(form.layers, task, earlier, form.drafts);
  const [pointed, point] = useStateFor<Label>(answering.key, () => label);
  const before = earlier?.answer[choices.layer.id];

  const decide = (decision: "accepted" | "rejected") => () => {
    const reply = answering.finish({ answer: { [choices.layer.id]: { [decision]: [label.id] } } });
    if (reply) form.onReply(reply);
    else form.onNext();
  };
  const [accept, reject] = [decide("accepted"), decide("rejected")];
  // On an earlier answer, Enter keeps it as it does everywhere else.
  const Enter = before?.rejected?.length ? reject : accept;
  useKeys(() => ({ Enter, y: accept, Y: accept, 1: accept, n: reject, N: reject, 0: reject }));

  const move = choices.moveOf(label)?.name ?? (form.layers.length > 1 && choices.layer.name);
  return (
    <Workspace
      {...{ project, user }}
      typing={false}
      focused={pointed}
      tree={<LabelTreePanel choices={choices} chosen={before?.accepted ?? []} onPoint={point} />}
    >
      {form.around(<mark className={unitClass(task)}>{task.text}</mark>)}
      <div className="question stack hued" style={hueStyle(choices.hues.get(label.id))}>
        <p className="muted" aria-live="polite">
          <span className="visually-hidden">{task.text.slice(0, 500)}</span>
          Does this label apply?
          <strong className="question-label">
            {move && <bdi className="choice-move">{move} / </bdi>}
            <bdi>{label.name}</bdi>
          </strong>
        </p>
        <div className="row" onMouseDown={keepFocus}>
          <Button
            variant="primary"
            aria-pressed={before && Boolean(before.accepted?.length)}
            onClick={accept}
          >
            Accept <Kbd>Y</Kbd>
          </Button>
          <Button aria-pressed={before && Boolean(before.rejected?.length)} onClick={reject}>
            Reject <Kbd>N</Kbd>
          </Button>
        </div>
      </div>
      <p className="form-note muted small">
        {answering.comment && `Your comment: ${answering.comment}`}
      </p>
      <UnitActions form={form} answering={answering} arrows typing={false} />
    </Workspace>
  );
}
