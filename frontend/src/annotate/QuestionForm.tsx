import type { Label } from "../api/types";
import { Button } from "../components/Button";
import { Kbd } from "../components/Kbd";
import { hueStyle } from "../styles/hues";
import { listed } from "../text/lists";
import { keepFocus } from "./ChoiceRow";
import type { Option } from "./choices";
import { amongFullAnswers, type FormProps } from "./form";
import { LabelTreePanel } from "./LabelTreePanel";
import { unitClass } from "./Passage";
import { UnitActions } from "./UnitActions";
import { useAnswer } from "./useAnswer";
import { useKeys } from "./useKeys";
import { useStateFor } from "./useStateFor";
import { Workspace } from "./Workspace";

const MOST_STEPS_NAMED = 20;

/** One proposed label, and one key: accept or reject mode, and checks of a frozen model. */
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
  // Among full answers, Enter and the digits are pressed by habit, and would confirm a label unread.
  const isCheck = amongFullAnswers(project);
  const habits = isCheck ? { Enter: before && Enter } : { Enter, 1: accept, 0: reject };
  useKeys(() => ({ ...habits, y: accept, Y: accept, n: reject, N: reject }));

  const steps = choices.layer.labels.filter(
    ({ parent, retired }) => parent === label.id && !retired,
  );
  const move = choices.moveOf(label)?.name ?? (form.layers.length > 1 && choices.layer.name);
  return (
    <Workspace
      {...{ project, user }}
      typing={false}
      focused={pointed}
      tree={
        <LabelTreePanel
          choices={choices}
          chosen={before?.accepted ?? []}
          inView={label.id}
          onPoint={point}
        />
      }
    >
      {form.around(<mark className={unitClass(task)}>{task.text}</mark>)}
      <div className="question stack hued" style={hueStyle(choices.hues.get(label.id))}>
        <p className="muted" aria-live="polite">
          <span className="visually-hidden">{task.text.slice(0, 500)}</span>
          {isCheck && "A check. "}
          {steps.length ? "Does this move, or any of its steps, apply?" : "Does this label apply?"}
          <strong className="question-label">
            {move && <bdi className="choice-move">{move} / </bdi>}
            <bdi>{label.name}</bdi>
          </strong>
        </p>
        {steps.length > 0 && (
          <p className="muted small" dir="auto">
            {listed(
              steps.map(({ name }) => name),
              MOST_STEPS_NAMED,
            )}
          </p>
        )}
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
