import { keepFocus } from "../annotate/ChoiceRow";
import { Button } from "../components/Button";
import { Kbd } from "../components/Kbd";
import { Notice } from "../components/Notice";
import { LabelChip } from "../corpus/AnswerSummary";
import { labelsOf } from "../corpus/labels";
import { formatShare } from "../text/numbers";
import { type Deciding, useReviewKeys } from "./deciding";
import { markOf, takesOne } from "./points";

/** What the model thinks of a doubted unit. */
export function ModelView({ schema, unit, decision, onChange }: Deciding) {
  const labels = labelsOf(schema);
  function take() {
    let next = decision;
    for (const doubt of unit.doubts) {
      const [given, likely] = [doubt.given, doubt.likely].map((id) => labels.get(id ?? 0));
      // Where a unit has several labels, the model may object to just one of the two.
      const swaps = likely !== undefined && takesOne(likely.layer);
      if (given && !swaps && (doubt.given_score ?? 0) < 0.5) next = next.drop(markOf(given));
      if (likely && (swaps || (doubt.likely_score ?? 0) >= 0.5)) next = next.keep(markOf(likely));
    }
    onChange(next);
  }
  useReviewKeys({ M: unit.doubts.length > 0 && take });
  if (unit.doubts.length === 0) return null;

  const opinion = (words: string, id: number | null, score: number | null) =>
    id !== null && (
      <p>
        {words} <LabelChip schema={schema} id={id} /> {score !== null && formatShare(score)}
      </p>
    );
  const action = (
    <Button compact onMouseDown={keepFocus} onClick={take}>
      Follow the model <Kbd>M</Kbd>
    </Button>
  );
  return (
    <Notice tone="neutral" title="How likely the model finds it" action={action}>
      {unit.doubts.map((doubt, place) => (
        <div key={place}>
          {opinion("Given:", doubt.given, doubt.given_score)}
          {opinion("Not given:", doubt.likely, doubt.likely_score)}
        </div>
      ))}
    </Notice>
  );
}
