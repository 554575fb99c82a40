import { useLayoutEffect, useMemo, useRef, useState } from "react";

import { Button } from "../components/Button";
import { Kbd } from "../components/Kbd";
import { QuickLabelDialog } from "../labels/QuickLabelDialog";
import { Candidates } from "./Candidates";
import type { Choices, Option } from "./choices";
import type { FormProps } from "./form";
import { kindOf } from "./kinds";
import { LabelTreePanel } from "./LabelTreePanel";
import { LayerRows } from "./LayerRows";
import { unitClass } from "./Passage";
import { MarkedText } from "./spans/MarkedText";
import { isTouchScreen } from "./spans/pointing";
import { SpanTools } from "./spans/SpanTools";
import { useMarking } from "./spans/useMarking";
import { UnitActions } from "./UnitActions";
import { useAnswer } from "./useAnswer";
import { useChoosing } from "./useChoosing";
import { useKeys } from "./useKeys";
import { usePicker } from "./usePicker";
import { Workspace } from "./Workspace";

/** One unit and the complete answer to it, in every layer. */
export function UnitForm(form: FormProps) {
  const { project, user, layers, task, earlier, closed } = form;
  const spanLayers = useMemo(
    () => layers.filter((each) => kindOf(each).chosen === "for words"),
    [layers],
  );
  const marks = spanLayers.length > 0 && !closed;
  const answering = useAnswer(layers, task, earlier, form.drafts);
  const marking = useMarking(spanLayers, task, answering);
  const picker = usePicker(layers, task, form.lately, answering, marking);
  const choosing = useChoosing(form, answering, marking, picker);
  const [addsTo, setAddsTo] = useState<Choices>();
  const search = useRef<HTMLInputElement>(null);
  const { active, query, highlighted } = picker;
  const add = project.may_add_labels && picker.searches ? () => setAddsTo(active) : undefined;

  useLayoutEffect(() => offerTyping(search.current), [answering.key, marking.selection]);
  useLayoutEffect(() => {
    // A notice takes the focus with it when it goes, and an input method needs a box to type in.
    if (document.activeElement === document.body) offerTyping(search.current);
  });

  useKeys(
    (target) => {
      if (closed) return { Enter: form.onNext, ArrowDown: form.onNext, ArrowUp: form.onBack };
      const scrolls = target.matches("section");
      return {
        ...(marks && !query && marking.keys),
        ...choosing.keys,
        "Shift+Enter": add,
        ArrowDown: !scrolls && (() => picker.move(1)),
        ArrowUp: !scrolls && (() => picker.move(-1)),
      };
    },
    () => search.current?.focus(),
  );

  const chosen = marking.focused
    ? [marking.focused.label]
    : (answering.answer[active.layer.id]?.labels ?? []);
  const choose = (label: Option["label"]) => choosing.choose({ choices: active, label });
  const selected =
    marking.selection && marking.ruler.points.slice(marking.selection.start, marking.selection.end);
  return (
    <Workspace
      {...{ project, user }}
      typing={query !== ""}
      focused={picker.pointed ?? highlighted?.label ?? active.known(chosen)[0]}
      tree={
        <LabelTreePanel
          choices={active}
          chosen={closed || marking.focused?.kept === false ? [] : chosen}
          onToggle={closed ? undefined : choose}
          onPoint={picker.point}
        />
      }
    >
      {form.around(
        marks ? (
          <MarkedText task={task} marking={marking} />
        ) : (
          <mark className={unitClass(task)}>{task.text}</mark>
        ),
      )}
      <p className="visually-hidden" aria-live="polite">
        {highlighted?.label.path ?? selected ?? task.text.slice(0, 500)}
      </p>
      <div className="answer" inert={Boolean(closed)} hidden={Boolean(closed) && !project.codes}>
        {marks && <SpanTools marking={marking} />}
        <LayerRows
          {...{ layers, task, active, marking }}
          answer={answering.answer}
          onActivate={choosing.activate}
          onChoose={choosing.choose}
        />
        <input
          ref={search}
          className="input"
          aria-label="Search all labels"
          placeholder={
            marking.selection ? "Type to search the span labels" : "Type to search all labels"
          }
          autoComplete="off"
          autoCapitalize="off"
          spellCheck={false}
          maxLength={200}
          dir="auto"
          value={query}
          // A stray space would match every label, and Enter would then choose the first.
          onChange={(event) => picker.type(event.target.value.trimStart())}
        />
        <Candidates
          {...{ layers, task, picker }}
          answer={closed ? {} : answering.answer}
          isChosen={(option) => !closed && choosing.isChosen(option)}
          onChoose={choosing.choose}
          onNone={choosing.toggleNone}
          onAdd={add}
        />
      </div>
      <p
        className={choosing.nudge ? "form-note nudge small" : "form-note muted small"}
        role="status"
      >
        {closed ?? (choosing.nudge || noteOn(form, answering.comment))}
      </p>
      <UnitActions form={form} answering={answering} arrows={!marks} typing={query !== ""}>
        {!closed && (
          <Button variant="primary" onClick={choosing.save}>
            Save <Kbd>Enter</Kbd>
          </Button>
        )}
      </UnitActions>
      {addsTo && (
        <QuickLabelDialog
          project={project}
          layer={addsTo.layer}
          name={query.replace(/^\//, "").trim()}
          onAdded={(label) => choosing.choose({ choices: addsTo, label })}
          onClose={() => setAddsTo(undefined)}
        />
      )}
    </Workspace>
  );
}

function offerTyping(box: HTMLElement | null): void {
  // On a touch screen, the focus would cover the labels with a keyboard.
  if (!isTouchScreen()) box?.focus({ preventScroll: true });
}

function noteOn({ task, earlier }: FormProps, comment: string): string {
  if (comment) return `Your comment: ${comment}`;
  if (earlier?.skipped) return `You skipped this unit. ${earlier.skip_reason}`;
  return task.suggestion || earlier || task.second_look ? "" : "No suggestions for this unit.";
}
