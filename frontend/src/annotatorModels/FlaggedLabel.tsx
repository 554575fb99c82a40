import type { CSSProperties } from "react";
import { Link } from "wouter";

import type { Api } from "../api/types";
import { buttonClass } from "../components/Button";
import { Notice } from "../components/Notice";
import { discussionPath } from "../discussion/address";
import { formatEstimate, formatInterval } from "../overview/estimates";
import { projectPath } from "../projects/addresses";
import { formatCount } from "../text/numbers";
import { nameOf } from "./wording";

/** Of the drops that gave the label its standing. */
export function largestDrop({ cells, standing }: Api["ComparedLabel"]) {
  return cells
    .flatMap(({ drop, ...cell }) => (drop && cell.standing === standing ? { ...cell, drop } : []))
    .sort((a, b) => (b.drop.value ?? 0) - (a.drop.value ?? 0))[0];
}

interface FlaggedLabelProps {
  projectId: number;
  result: Api["ComparisonResult"];
  label: Api["ComparedLabel"];
}

export function FlaggedLabel({ projectId, result, label }: FlaggedLabelProps) {
  const people = result.annotators;
  const worst = largestDrop(label);
  return (
    <section className="flagged-label stack" aria-label={`Words behind ${label.path}`}>
      <div className="heading">
        <div>
          <h3>
            <bdi>{label.path}</bdi>
          </h3>
          {worst && (
            <p>
              The AUC of <bdi>{nameOf(people, worst.model)}</bdi>’s model drops by{" "}
              {formatEstimate(worst.drop)} on <bdi>{nameOf(people, worst.answers)}</bdi>’s answers (
              {formatInterval(worst.drop)}, n = {formatCount(worst.drop.n)}).
            </p>
          )}
        </div>
        <Link className={buttonClass()} href={discussionPath(projectId, label.id)}>
          Discuss this label
        </Link>
      </div>
      {result.words_withheld ? (
        <Notice>
          The words are withheld, because the models have learned colleagues’ answers to units that
          you may still be asked. You can reveal those on the{" "}
          <Link href={projectPath(projectId, "export")}>export page</Link>.
        </Notice>
      ) : (
        <Words lists={label.words} people={people} />
      )}
    </section>
  );
}

function Words({ lists, people }: { lists: Api["Words"][]; people: Api["ModelledAnnotator"][] }) {
  const isAlone = (word: string) => lists.filter(({ words }) => words.includes(word)).length === 1;
  return (
    <>
      <div className="word-lists" style={{ "--lists": lists.length } as CSSProperties}>
        {lists.map(({ annotator, words }) => (
          <div key={annotator}>
            <h4>
              <bdi>{nameOf(people, annotator)}</bdi>
            </h4>
            {words.length === 0 && <p className="muted">No word stands out.</p>}
            <ol className="plain-list" aria-label={`Words of ${nameOf(people, annotator)}’s model`}>
              {words.map((word) => (
                <li key={word}>
                  {isAlone(word) ? (
                    <>
                      <mark dir="auto">{word}</mark>
                      <span className="visually-hidden"> (only here)</span>
                    </>
                  ) : (
                    <bdi>{word}</bdi>
                  )}
                </li>
              ))}
            </ol>
          </div>
        ))}
      </div>
      <p className="muted small">
        The words that each person’s model relies on, the strongest first. A marked word is in no
        other list.
      </p>
    </>
  );
}
