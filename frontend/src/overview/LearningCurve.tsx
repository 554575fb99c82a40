import { useState } from "react";

import type { Api } from "../api/types";
import { counted, formatCount, formatScore } from "../text/numbers";
import { formatInterval } from "./estimates";
import { BASES, type Score, SCORES } from "./scores";

const SCORE_TICKS = [0, 0.25, 0.5, 0.75, 1];

interface Point {
  iteration: number;
  basis: string;
  answered: number;
  value: number;
  low: number;
  high: number;
  caption: string;
}

function pointsOf(iterations: Api["Iteration"][], score: Score): Point[] {
  return iterations.flatMap(({ number, answered_units: answered, evaluation }) => {
    const estimate = evaluation[score.key];
    const { value, low, high } = estimate;
    if (value === null) return [];
    const caption = `Iteration ${number}, ${counted(answered, "unit")}: ${formatScore(value)} (${formatInterval(estimate)})`;
    const { basis } = evaluation;
    return {
      iteration: number,
      basis,
      answered,
      value,
      low: low ?? value,
      high: high ?? value,
      caption,
    };
  });
}

/** Round numbers from 0 to at least `largest`, about five of them. */
function ticksUpTo(largest: number): number[] {
  const power = 10 ** Math.floor(Math.log10(Math.max(largest / 6, 1)));
  const step = power * ([1, 2, 5].find((factor) => factor * power * 6 >= largest) ?? 10);
  return Array.from({ length: Math.ceil(largest / step) + 1 }, (_, index) => index * step);
}

export function LearningCurve({ iterations: all }: { iterations: Api["Iteration"][] }) {
  // Another layer's or recipe's scores are not points of the same curve. The table has them.
  const { leading_layer, recipe } = all.at(-1) ?? {};
  const iterations = all.filter(
    (each) => each.leading_layer === leading_layer && each.recipe === recipe,
  );
  const [score, setScore] = useState<Score>(SCORES[0]);
  if (iterations.every(({ evaluation }) => evaluation.basis === "none")) return null;

  const points = pointsOf(iterations, score);
  const ticks = ticksUpTo(Math.max(1, ...iterations.map((each) => each.answered_units)));
  const x = (answered: number) => (100 * answered) / (ticks.at(-1) ?? 1);
  const y = (value: number) => 100 * (1 - value);
  const trace = (run: Point[], edge: "value" | "low" | "high") =>
    run.map((point) => `${x(point.answered)},${y(point[edge])}`).join(" ");
  // Scores on different bases cannot be compared, so no line joins them.
  const runs = Object.keys(BASES)
    .map((basis) => ({ basis, run: points.filter((point) => point.basis === basis) }))
    .filter(({ run }) => run.length > 0);

  return (
    <figure className="curve stack tight">
      <div className="row spread">
        <h3>Learning curve</h3>
        <div className="segments" role="group" aria-label="Score to draw">
          {SCORES.filter((each) => pointsOf(iterations, each).length > 0).map((each) => (
            <button
              key={each.key}
              type="button"
              aria-pressed={each === score}
              onClick={() => setScore(each)}
            >
              {each.name}
            </button>
          ))}
        </div>
      </div>
      <svg
        role="img"
        aria-label={`${score.name} by answered units. The table below has the figures.`}
      >
        {SCORE_TICKS.map((tick) => (
          <g key={tick}>
            <line className="grid" x2="100%" y1={`${y(tick)}%`} y2={`${y(tick)}%`} />
            <text x={-8} y={`${y(tick)}%`} dy="0.35em" textAnchor="end">
              {formatScore(tick)}
            </text>
          </g>
        ))}
        {ticks.map((tick) => (
          <text key={tick} x={`${x(tick)}%`} y="100%" dy={18} textAnchor="middle">
            {formatCount(tick)}
          </text>
        ))}
        <text x="50%" y="100%" dy={34} textAnchor="middle">
          Answered units
        </text>
        {runs.map(({ basis, run }) => (
          <g key={basis} className={basis}>
            {/* Polygons take no percentages, so they get a stretched canvas of their own. */}
            <svg viewBox="0 0 100 100" preserveAspectRatio="none">
              <polygon points={`${trace(run, "high")} ${trace(run.toReversed(), "low")}`} />
              <polyline points={trace(run, "value")} />
            </svg>
            {run.map(({ iteration, answered, value, low, high, caption }) => {
              const across = `${x(answered)}%`;
              return (
                <g key={iteration}>
                  <title>{caption}</title>
                  <line
                    className="whisker"
                    x1={across}
                    x2={across}
                    y1={`${y(low)}%`}
                    y2={`${y(high)}%`}
                  />
                  <circle cx={across} cy={`${y(value)}%`} r={3.5} />
                </g>
              );
            })}
          </g>
        ))}
      </svg>
      <figcaption className="muted small">
        {runs.map(({ basis }) => (
          <span key={basis} className={`curve-key ${basis}`}>
            {BASES[basis]}
          </span>
        ))}
        Shaded: the 95% interval. {score.meaning}
      </figcaption>
    </figure>
  );
}
