import { type ReactNode, useState } from "react";

import { Button } from "../components/Button";
import { Kbd } from "../components/Kbd";
import { keepFocus } from "./ChoiceRow";
import type { Command, FormProps } from "./form";
import { KeysDialog } from "./KeysDialog";
import { CommentDialog, SkipDialog } from "./NoteDialogs";
import type { Answering } from "./useAnswer";
import { ignore, useKeys } from "./useKeys";

interface UnitActionsProps {
  form: FormProps;
  answering: Answering;
  /** The arrow keys are not needed for selecting words. */
  arrows: boolean;
  typing: boolean;
  /** The button that saves. */
  children?: ReactNode;
}

/** What can be done with any unit, besides answering it. */
export function UnitActions({ form, answering, arrows, typing, children }: UnitActionsProps) {
  const { earlier, walks, closed, onBack } = form;
  const { flagged, comment } = answering;
  const [dialog, setDialog] = useState<"skip" | "comment" | "keys">();
  const close = () => setDialog(undefined);

  const skips = !walks && !earlier && !form.task.second_look;
  function skip(skip_reason: string) {
    const reply = answering.finish({ answer: {}, skipped: true, skip_reason });
    if (reply) form.onReply(reply);
  }
  function next() {
    if (!earlier && form.task.second_look) {
      const { answer, flagged, comment } = form.task.second_look;
      const reply = answering.finish({ answer, flagged, comment });
      if (reply) form.onReply(reply);
      return;
    }
    // Leaving an earlier answer without saving means keeping it as it was.
    if (earlier) answering.discard();
    form.onNext();
  }

  const notes: (Command & { pressed?: boolean })[] = [
    {
      name: "Unsure",
      key: "!",
      pressed: flagged,
      run: () => answering.change({ flagged: !flagged }),
    },
    { name: "Comment", key: "#", pressed: comment !== "", run: () => setDialog("comment") },
  ];
  const commands: typeof notes = [
    { name: walks ? "Previous" : "Undo", key: "<", run: onBack },
    {
      name: skips ? "Skip" : walks ? "Next" : "Keep",
      key: ">",
      run: skips ? () => setDialog("skip") : next,
    },
    ...(closed ? [] : notes),
    ...form.commands,
    { name: "Keys", key: "?", run: () => setDialog("keys") },
  ];
  useKeys((_, repeats) => {
    if (typing) return {};
    return {
      ...Object.fromEntries(commands.map(({ key, run }) => [key, run ?? ignore])),
      Undo: answering.undo ?? onBack ?? ignore,
      ArrowLeft: arrows && onBack,
      ArrowRight: arrows && (skips ? !repeats && (() => skip("")) : next),
    };
  });

  return (
    <>
      <div className="row unit-actions" onMouseDown={keepFocus}>
        {children}
        {commands.map(({ name, key, run, pressed }) => (
          <Button
            key={key}
            compact
            variant="quiet"
            aria-pressed={pressed}
            disabled={!run}
            onClick={run}
          >
            {name} <Kbd>{key}</Kbd>
          </Button>
        ))}
      </div>
      {dialog === "skip" && <SkipDialog onSkip={skip} onClose={close} />}
      {dialog === "comment" && (
        <CommentDialog
          comment={comment}
          onChange={(text) => answering.change({ comment: text })}
          onClose={close}
        />
      )}
      {dialog === "keys" && <KeysDialog form={form} onClose={close} />}
    </>
  );
}
