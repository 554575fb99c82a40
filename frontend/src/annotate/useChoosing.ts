import type { Choices, Option } from "./choices";
import type { FormProps } from "./form";
import { kindOf, takesOneChoiceEach } from "./kinds";
import { usePreference } from "./preferences";
import type { Marking } from "./spans/useMarking";
import type { Answer, LayerAnswer } from "./task";
import type { Answering } from "./useAnswer";
import { ignore, type KeyActions } from "./useKeys";
import type { Picker } from "./usePicker";
import { useStateFor } from "./useStateFor";

/** What choosing a label does, what saving needs, and the keys for both. */
export function useChoosing(
  form: FormProps,
  answering: Answering,
  marking: Marking,
  picker: Picker,
) {
  const { layers } = form;
  const { answer } = answering;
  const { active, query, highlighted } = picker;
  const [nudge, setNudge] = useStateFor(answering.key, () => "");
  const [savesAtOnce] = usePreference("save at once", form.user.id);
  const undecided = (given: Answer) => layers.find(({ layer }) => !given[layer.id]);

  function isChosen({ choices, label }: Option): boolean {
    return (
      (marking.focused?.label === label.id && marking.focused.kept) ||
      (answer[choices.layer.id]?.labels?.includes(label.id) ?? false)
    );
  }

  function submit(complete: Answer) {
    const reply = answering.finish({ answer: complete });
    if (reply) form.onReply(reply);
    else form.onNext();
  }

  function set(choices: Choices, value: LayerAnswer | undefined, pointed?: Option["label"]): void {
    const others = Object.fromEntries(
      Object.entries(answer).filter(([id]) => Number(id) !== choices.layer.id),
    );
    const next = value ? { ...others, [choices.layer.id]: value } : others;
    const isLast = choices === layers.at(-1) && !undecided(next);
    if (savesAtOnce && isLast && takesOneChoiceEach(layers)) return submit(next);
    answering.change({ answer: next });
    setNudge("");
    const settled = value && (!choices.layer.multiple || value.labels?.length === 0);
    const following = layers
      .slice(layers.indexOf(choices) + 1)
      .find((each) => kindOf(each).chosen !== "for words");
    picker.goOn((settled && (following ?? undecided(next))) || choices, pointed);
  }

  function choose(option: Option): void {
    const { choices, label } = option;
    if (kindOf(choices).chosen === "for words") {
      setNudge(marking.selection ? "" : "Select the words in the unit first.");
      marking.mark(option);
      return picker.goOn(choices, label);
    }
    const before = answer[choices.layer.id]?.labels ?? [];
    // Whoever searches for a label, or picks the only one allowed, wants it even if it was ticked.
    const confirms = isChosen(option) && (picker.searches || !choices.layer.multiple);
    const labels = confirms ? before : choices.toggled(before, label);
    marking.select(undefined);
    set(choices, labels.length ? { labels } : undefined, label);
  }

  function toggleNone(choices: Choices) {
    const { none } = kindOf(choices);
    if (none) set(choices, answer[choices.layer.id]?.labels?.length === 0 ? undefined : none);
  }

  function activate(choices: Choices) {
    if (kindOf(choices).chosen !== "for words") marking.select(undefined);
    picker.goOn(choices);
  }

  function save(): void {
    const open = undecided(answer);
    if (marking.unfinished) return setNudge("Give the selected words a label, or press Esc.");
    if (!open) return submit(answer);
    activate(open);
    const what = layers.length > 1 ? `Answer “${open.layer.name}” first` : "Tick a label first";
    setNudge(kindOf(open).none ? `${what}, or press 0 if none applies.` : `${what}.`);
  }

  function switchLayer(step: number) {
    const { scope } = picker;
    activate(scope.at((scope.indexOf(active) + step) % scope.length) ?? active);
  }

  const byDigit = picker.rows.flatMap((row) =>
    row.digit ? [[row.digit, () => choose(row)] as const] : [],
  );
  const byShortcut = layers.flatMap((choices) =>
    choices.offered
      .filter(({ shortcut }) => shortcut.length === 1)
      .map((label) => [label.shortcut, () => choose({ choices, label })] as const),
  );
  // A digit without a row must not start a search, or slip into one.
  const idle = (digits: Iterable<string>) =>
    Array.from(digits, (digit) => [digit, ignore] as const);
  const keys: KeyActions = query
    ? {
        ...Object.fromEntries([...idle(picker.digits), ...byDigit]),
        Enter: highlighted
          ? () => choose(highlighted)
          : picker.findsText
            ? () => picker.type("")
            : ignore,
        Escape: () => {
          if (picker.findsText) marking.select(undefined);
          picker.type("");
        },
      }
    : {
        ...Object.fromEntries([...idle("123456789"), ...byDigit, ...byShortcut]),
        ...(highlighted && { " ": () => choose(highlighted) }),
        0: () => toggleNone(active),
        ";": () => switchLayer(1),
        ":": () => switchLayer(-1),
        Enter: save,
        Escape: () => {
          marking.select(undefined);
          setNudge("");
        },
      };
  return { keys, nudge, isChosen, choose, toggleNone, activate, save };
}
