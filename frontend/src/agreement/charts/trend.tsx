import type { Api } from "../../api/types";
import { formatEstimate, formatInterval } from "../../overview/estimates";
import { formatCount } from "../../text/numbers";
import type { Board, LabelFigures } from "../board";
import { COEFFICIENTS, spoken } from "../wording";
import { type Draw, Target } from "./Chart";
import { axisFor, formatTick, INK, LINE, Lines, Point, SMALL, wrap } from "./ink";

const [LEFT, RIGHT, TOP, BOTTOM] = [54, 96, 10, 210];
const [NARROWEST_ROUND, WIDEST_ROUND] = [84, 260];

/** A point for each round, with its numbers under it. */
export function drawTrend(board: Board, rounds: Api["RoundFigures"][], label?: LabelFigures): Draw {
  const { agreement, coefficient } = board;
  const measure = COEFFICIENTS[coefficient];
  return (room) => {
    const share = Math.floor((room - LEFT - RIGHT) / rounds.length);
    const each = Math.min(WIDEST_ROUND, Math.max(NARROWEST_ROUND, share));
    const right = LEFT + each * rounds.length;
    const axis = axisFor(
      rounds.map((round) => round[coefficient]),
      agreement.bands,
      BOTTOM,
      TOP,
    );
    const points = rounds.map((round, place) => {
      const estimate = round[coefficient];
      const numbers = [formatInterval(estimate), `n = ${formatCount(estimate.n)}`];
      const name = round.name ? wrap(round.name, each - 8, SMALL) : [];
      const lines = [...(round.units ? numbers : ["no units"]), ...name].filter(Boolean);
      return { round, estimate, lines, x: LEFT + each * (place + 0.5) };
    });
    const height = BOTTOM + 28 + LINE * Math.max(...points.map(({ lines }) => lines.length));
    // The line breaks at a round that has no figure to rely on.
    const line = points.map(({ estimate: { value, reason }, x }, place) => {
      if (value === null || reason) return "";
      return `${points[place - 1]?.estimate.reason === null ? "L" : "M"}${x} ${axis.at(value)}`;
    });

    const marks = (
      <>
        <g fontSize={SMALL} aria-hidden {...INK.muted}>
          {axis.bands.map(({ name, start, end, opacity }) => (
            <g key={name}>
              <rect
                x={LEFT}
                y={end}
                width={right - LEFT}
                height={start - end}
                fillOpacity={opacity}
                {...INK.shade}
              />
              <text x={right + 8} y={(start + end) / 2 + 4}>
                {name}
              </text>
            </g>
          ))}
          {axis.ticks.map((tick) => (
            <g key={tick}>
              <path d={`M${LEFT} ${axis.at(tick)}h-4`} {...INK.faint} />
              <text x={LEFT - 8} y={axis.at(tick) + 4} textAnchor="end">
                {formatTick(tick)}
              </text>
            </g>
          ))}
          <text transform={`translate(11 ${(TOP + BOTTOM) / 2}) rotate(-90)`} textAnchor="middle">
            {measure}
          </text>
          <path d={`M${LEFT} ${TOP}V${BOTTOM}H${right}`} {...INK.faint} />
          <path d={line.join("")} {...INK.line} />
        </g>
        {points.map(({ round, estimate, lines, x }) => {
          const { value, low, high } = estimate;
          const y = axis.at(value ?? 0.4);
          const title = `Round ${round.round}${label ? `, ${label.path}` : ""}`;
          return (
            <g key={round.round}>
              <g aria-hidden textAnchor="middle" {...INK.text}>
                {value === null ? (
                  <text x={x} y={y} fontSize={SMALL} {...INK.muted}>
                    undefined
                  </text>
                ) : (
                  <>
                    <Point
                      estimate={estimate}
                      x={x}
                      y={y}
                      whisker={`M${x} ${axis.at(low ?? value)}V${axis.at(high ?? value)}`}
                    />
                    <text x={x + 7} y={y > BOTTOM - 22 ? y - 8 : y + 18} textAnchor="start">
                      {formatEstimate(estimate)}
                    </text>
                  </>
                )}
                <text x={x} y={BOTTOM + 20}>
                  Round {round.round}
                </text>
                <Lines lines={lines} x={x} y={BOTTOM + 20 + LINE} fontSize={SMALL} {...INK.muted} />
              </g>
              <Target
                name={`${title}: ${spoken(estimate)}`}
                box={[x - each / 2, 1, each, height - 2]}
                onOpen={() =>
                  board.showUnits({
                    title,
                    query: { round: round.round, label: label?.id },
                    figures: [[label ? measure : `${measure}, mean`, estimate]],
                  })
                }
              />
            </g>
          );
        })}
      </>
    );
    return { width: right + RIGHT, height, marks };
  };
}
