import { useId, useState } from "react";

import { UnitPassage } from "../comparing/UnitPassage";
import { TextArea } from "../components/Field";
import { FormDialog } from "../components/FormDialog";
import { submitOnControlEnter } from "../components/submitOnControlEnter";
import { useStoredState } from "../components/useStoredState";
import { AnswerSummary } from "../corpus/AnswerSummary";
import { CodePoints } from "../text/offsets";
import type { CaseProps } from "./CaseCard";
import { discussionRequests } from "./requests";

export function SettleDialog(
  props: CaseProps & { outcome: "rule" | "settled"; onClose: () => void },
) {
  const { project, schema, label, item, outcome, onClose } = props;
  const { unit } = item;
  const group = useId();
  const [follow, setFollow] = useState<number>();
  // Outlasts the dialog: closing it to read the reasons again must not cost the wording.
  const [rule, setRule] = useStoredState(`movestep.rule.${project.id}.${item.id}`, "");
  const rules = outcome === "rule";
  const text = new CodePoints(unit.text, unit.start);
  const body = { outcome, follow, rule: rules ? rule : "" };
  return (
    <FormDialog
      title={rules ? `Write a rule on “${label.path}”` : "Settle without a rule"}
      verb={rules ? "Add to the guidelines" : "Settle"}
      action={() => discussionRequests(project.id).conclude(item.id, body)}
      onClose={onClose}
    >
      <UnitPassage unit={{ before: "", text: unit.text, after: "" }} />
      <fieldset className="field">
        <legend>
          Who is right about <bdi>{label.path}</bdi>?
        </legend>
        {unit.answers
          .filter(({ skipped }) => !skipped)
          .map(({ id, annotator, name, answer }) => (
            <div key={id} className="option">
              <input
                required
                type="radio"
                id={`${group}-${id}`}
                name={group}
                onChange={() => setFollow(annotator)}
              />
              <label htmlFor={`${group}-${id}`}>
                <bdi>{name}</bdi>{" "}
                <AnswerSummary {...{ schema, answer }} quote={(a, b) => text.slice(a, b)} />
              </label>
            </div>
          ))}
        <p className="muted small">The unit is resolved for this label. No answer is changed.</p>
      </fieldset>
      {rules && (
        <TextArea
          required
          label="Rule"
          hint="It goes into a new version of the guidelines, with this unit as its example."
          maxLength={4000}
          value={rule}
          onChange={({ target }) => setRule(() => target.value)}
          onKeyDown={submitOnControlEnter}
        />
      )}
    </FormDialog>
  );
}
