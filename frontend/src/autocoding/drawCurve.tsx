import type { Api } from "../api/types";
import type { Draw } from "../agreement/charts/Chart";
import { INK, SMALL } from "../agreement/charts/ink";
import { isThin } from "../overview/estimates";
import { formatCount, formatScore } from "../text/numbers";
import { formatTarget } from "./wording";

const [LEFT, RIGHT, TOP, BOTTOM] = [54, 20, 12, 190];
const TICKS = [0, 0.25, 0.5, 0.75, 1];

/** The points that have a precision. */
export function plotted(curve: Api["Curve"]) {
  return curve.points.flatMap(({ precision, ...point }) => {
    const { value, low, high } = precision;
    if (value === null) return [];
    return { ...point, value, low: low ?? value, high: high ?? value, thin: isThin(precision) };
  });
}

/** Where the axis starts: below the target, every value, and the interval of the last. */
export function floorFor(curves: Api["Curve"][], target: number): number {
  const ends = curves
    .map(plotted)
    .flatMap((points) => [...points.map(({ value }) => value), points.at(-1)?.low ?? 1]);
  return Math.max(0, Math.floor(5 * Math.min(target - 0.01, ...ends)) / 5);
}

export function drawCurve(curve: Api["Curve"], target: number, floor: number): Draw {
  const points = plotted(curve);
  const { coverage: widest = 1, units: most = 0 } = curve.points.at(-1) ?? {};
  return (room) => {
    const right = Math.max(room, 280) - RIGHT;
    const x = (coverage: number) => LEFT + ((right - LEFT) * coverage) / widest;
    const y = (value: number) =>
      BOTTOM - ((BOTTOM - TOP) * (Math.max(value, floor) - floor)) / (1 - floor);
    const trace = (field: "value" | "low" | "high") =>
      points.map((point) => `${x(point.coverage)},${y(point[field])}`);
    const marks = (
      <g aria-hidden fontSize={SMALL} {...INK.muted}>
        {TICKS.map((tick) => {
          const [precision, coverage] = [floor + tick * (1 - floor), tick * widest];
          return (
            <g key={tick}>
              <path d={`M${LEFT} ${y(precision)}H${right}`} {...INK.rule} />
              <text x={LEFT - 8} y={y(precision) + 4} textAnchor="end">
                {formatScore(precision)}
              </text>
              <text x={x(coverage)} y={BOTTOM + 16} textAnchor="middle">
                {formatCount(Math.round(tick * most))}
                <tspan x={x(coverage)} dy={13}>
                  {(100 * coverage).toFixed(widest < 0.1 ? 1 : 0)}%
                </tspan>
              </text>
            </g>
          );
        })}
        <text transform={`translate(11 ${(TOP + BOTTOM) / 2}) rotate(-90)`} textAnchor="middle">
          Precision
        </text>
        <text x={(LEFT + right) / 2} y={BOTTOM + 48} textAnchor="middle">
          Unanswered units coded, the surest first
        </text>
        <polygon
          points={[...trace("high"), ...trace("low").reverse()].join(" ")}
          fillOpacity={0.16}
          {...INK.shade}
        />
        <polyline points={trace("value").join(" ")} strokeWidth={2} {...INK.line} />
        {points.map(({ threshold, coverage, value, thin }) => (
          <circle
            key={threshold}
            {...{ cx: x(coverage), cy: y(value), r: 2.5 }}
            {...(thin ? INK.hollow : INK.shade)}
          />
        ))}
        <path d={`M${LEFT} ${y(target)}H${right}`} className="coding-target" />
        <text x={LEFT + 4} y={y(target) + 14} className="coding-target-name">
          Target {formatTarget(target)}
        </text>
      </g>
    );
    return { width: right + RIGHT, height: BOTTOM + 54, marks };
  };
}
