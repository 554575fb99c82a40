import type { Api } from "../api/types";
import { Card } from "../components/Card";
import { Checkbox, Choice, type Option } from "../components/Options";
import { counted } from "../text/numbers";
import { EXCHANGE, isTable } from "./formats";
import { type ChoiceProps, type Choices, isAlwaysAnsweredOnly, requestFor } from "./request";

const CONTENTS: Option<Choices["labels"]>[] = [
  {
    value: "final",
    label: "Final labels",
    hint: "One result for each unit: a reviewer’s resolution, or else the majority or sole answer. It names nobody.",
  },
  {
    value: "annotators",
    label: "Every annotator’s labels",
    hint: "Each person’s answers apart, with their flags and comments.",
  },
];

const NAMES = [
  { value: false, label: "Real names" },
  {
    value: true,
    label: "Pseudonyms",
    hint: "Annotator 1, Annotator 2 and so on, as in the report. Comments and reasons for skips are left out. The text and its metadata are not changed.",
  },
];

export function ContentsCard(props: ChoiceProps & { summary: Api["ExportSummary"] }) {
  const { choices, onChange, summary } = props;
  const final = choices.labels === "final";
  const byRow = isTable(choices.shape);
  return (
    <Card title="Contents">
      <Choice
        legend="Labels"
        options={CONTENTS}
        value={choices.labels}
        onChange={(labels) => onChange({ labels })}
      />
      {!final && (
        <div className="export-detail">
          <Choice
            legend="Names"
            options={NAMES}
            value={choices.pseudonyms}
            onChange={(pseudonyms) => onChange({ pseudonyms })}
          />
        </div>
      )}
      {final && summary.auto_coded > 0 && (
        <Checkbox
          label={`Include the auto-codes of ${counted(summary.auto_coded, "unit")}`}
          hint="Where nobody has answered. Each is marked as a model’s, with its score."
          checked={choices.autoCodes}
          onChange={(autoCodes) => onChange({ autoCodes })}
        />
      )}
      {choices.shape === EXCHANGE && (
        <Checkbox
          label="Include suggestions"
          hint="What a model or an import last proposed for each unit, kept apart from the answers."
          checked={choices.suggestions}
          onChange={(suggestions) => onChange({ suggestions })}
        />
      )}
      {!isAlwaysAnsweredOnly(choices) && (
        <Checkbox
          label={byRow ? "Answered units only" : "Answered documents only"}
          hint={
            (byRow
              ? "Leaves out the rows of units that nobody has answered or skipped."
              : "Leaves out the documents in which no unit is answered.") +
            (requestFor(choices, summary).auto_codes
              ? " An auto-code counts as an answer here."
              : "")
          }
          checked={choices.answeredOnly}
          onChange={(answeredOnly) => onChange({ answeredOnly })}
        />
      )}
      {summary.partial > 0 && (byRow || choices.shape === EXCHANGE) && (
        <p className="muted small">
          A partly answered unit has only been checked or labelled in bulk. The file has what was
          accepted and rejected there, apart from the labels of complete answers.
        </p>
      )}
    </Card>
  );
}
