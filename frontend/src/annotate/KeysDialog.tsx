import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { Kbd } from "../components/Kbd";
import { Checkbox } from "../components/Options";
import { amongFullAnswers, type FormProps } from "./form";
import { kindOf, takesOneChoiceEach } from "./kinds";
import { usePreference } from "./preferences";

type Keys = ([keys: string, effect: string] | false)[];

const SPANS: Keys = [
  ["←|→", "Move from word to word."],
  ["Shift ←|Shift →", "Move the end of the selection or span."],
  ["Ctrl ←|Ctrl →", "Move its start. Alt does the same."],
  ["@", "Type words of the unit to select them. ↓ finds the next, and Enter keeps it."],
  ["1 – 9|a – z", "Label the selection, or relabel the span."],
  [".|,", "Go to the next or previous span."],
  ["Space|Delete", "Accept or remove it."],
  ["+|−", "Accept all suggested spans, or remove all."],
  ["_", "Select by character instead of by word."],
  ["Mouse", "Drag or click. Shift-click moves the nearer edge. Alt selects characters."],
  ["Touch", "Tap the first word, then the last."],
];

/** The keys that this project and this mode have. */
export function KeysDialog({ form, onClose }: { form: FormProps; onClose: () => void }) {
  const { layers, task, walks, project, commands } = form;
  const [savesAtOnce, setSavesAtOnce] = usePreference("save at once", form.user.id);
  const marks = !task.question && layers.some((each) => kindOf(each).chosen === "for words");
  const labels: Keys = [
    ["Enter", "Save and go on. While searching: choose the highlighted label."],
    ["1 – 9", "Choose a numbered label, also among what a search has found."],
    layers.some((each) => kindOf(each).none) && ["0", "No label applies."],
    [
      "a – z",
      "Search by any part of a name, or by initials. Start with / to search for a digit or a shortcut’s letter.",
    ],
    ["↑|↓|Space", "Go through the list, read definitions, and choose."],
    layers.length > 1 && [";|:", "Go to the next or previous layer."],
    project.may_add_labels && ["Shift Enter", "Add what you typed as a new label."],
    ["Esc", "Clear the search or the selection."],
  ];
  const lettersOnly = amongFullAnswers(project);
  const question: Keys = [
    [lettersOnly ? "Y" : "Y|1|Enter", "Accept the label."],
    [lettersOnly ? "N" : "N|0", "Reject it. That says nothing about other labels."],
  ];
  const [back, forth] = marks ? ["<", ">"] : ["<|←", ">|→"];
  const unit: Keys = [
    [back, walks ? "Previous unit." : "Go back to your previous answer."],
    walks ? [forth, "Next unit, without answering."] : [">", "Skip, with a reason."],
    !walks && !marks && ["→", "Skip at once."],
    ["Ctrl Z", "Undo the last change, or else go back."],
    ["!", "Flag your answer as unsure."],
    ["#", "Comment."],
    ["*", "Show the guidelines or the labels at the side."],
    ...commands.map(({ key, name }): [string, string] => [key, `${name}.`]),
  ];
  return (
    <Dialog wide title="Keys" onClose={onClose}>
      <div className="key-groups" role="region" aria-label="All keys" tabIndex={0}>
        <Group title="Answer" keys={task.question ? question : labels} />
        {marks && <Group title="Spans" keys={SPANS} />}
        <Group title="Unit" keys={unit} />
      </div>
      {takesOneChoiceEach(layers) && (
        <Checkbox
          label="Save as soon as I choose"
          hint="No Enter after a label: one key fewer for each unit. For you, in this browser."
          checked={savesAtOnce}
          onChange={setSavesAtOnce}
        />
      )}
      <div className="row end">
        <Button onClick={onClose}>Close</Button>
      </div>
    </Dialog>
  );
}

function Group({ title, keys }: { title: string; keys: Keys }) {
  return (
    <section>
      <h3>{title}</h3>
      <dl className="key-list">
        {keys
          .filter((entry) => entry !== false)
          .map(([names, effect]) => (
            <div key={effect}>
              <dt>
                {names.split(/(?<=.)\|/).map((name) => (
                  <Kbd key={name}>{name}</Kbd>
                ))}
              </dt>
              <dd>{effect}</dd>
            </div>
          ))}
      </dl>
    </section>
  );
}
