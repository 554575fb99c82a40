import { keepFocus } from "../annotate/ChoiceRow";
import type { Api } from "../api/types";
import { SideBySide } from "../comparing/SideBySide";
import { Button } from "../components/Button";
import { Kbd } from "../components/Kbd";
import { type Deciding, useReviewKeys } from "./deciding";

const HOME_ROW = "ASDFGHJKL";

/** Everyone's answers, each with a key that takes it whole. */
export function Answers({ schema, unit, decision, onChange }: Deciding) {
  const given = unit.answers.filter(({ skipped }) => !skipped);
  const keyOf = (each: Api["ShownAnswer"]) => HOME_ROW.charAt(given.indexOf(each));
  const take = (each: Api["ShownAnswer"]) => () => onChange(decision.take(each.answer));
  useReviewKeys(Object.fromEntries(given.filter(keyOf).map((each) => [keyOf(each), take(each)])));
  return (
    <section className="review-answers">
      <h2>Answers</h2>
      <SideBySide
        {...{ schema, unit }}
        under={(each) =>
          !each.skipped && (
            <Button
              compact
              variant="quiet"

              onMouseDown={keepFocus}
              onClick={take(each)}
            >
              Take <span className="visually-hidden">the answer of {each.name}</span>{" "}
              {keyOf(each) && <Kbd>{keyOf(each)}</Kbd>}
            </Button>
          )
        }
      />
    </section>
  );
}
