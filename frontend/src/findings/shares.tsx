import { Chart, type Draw } from "../agreement/charts/Chart";
import { INK, LINE, Lines, Point, SMALL, widthOf, wrap } from "../agreement/charts/ink";
import type { Estimate } from "../api/types";

const NARROWEST = 560;
const INDENT = 14;
const KEY = 24;
const STEPS = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.25, 0.5];

export interface ShareRow {
  name: string;
  level?: "move" | "step";
  estimate?: Estimate;
  /** Drawn faintly under the estimate. */
  sampleAlone?: Estimate;
  plainCount?: number;
  bar?: number;
  /** One for each column. */
  numbers: string[];
}

interface Shares {
  axis: string;
  columns: string[];
  rows: ShareRow[];
}

function ticksFor(rows: ShareRow[], room: number): number[] {
  const ends = rows.flatMap((row) => [
    row.estimate?.high ?? 0,
    row.sampleAlone?.high ?? 0,
    row.plainCount ?? row.bar ?? 0,
  ]);
  const most = Math.max(0.002, ...ends);
  const step = STEPS.find((each) => (each / most) * room >= 56) ?? 0.5;
  return Array.from({ length: Math.ceil(most / step - 1e-6) + 1 }, (_, place) => place * step);
}

function Corrected({ estimate, at, y }: MarkProps) {
  const { value, low, high } = estimate;
  if (value === null) return null;
  const whisker = `M${at(low ?? value)} ${y}H${at(high ?? value)}`;
  return <Point estimate={estimate} x={at(value)} y={y} whisker={whisker} />;
}

interface MarkProps {
  estimate: Estimate;
  at: (share: number) => number;
  y: number;
}

function SampleAlone({ estimate: { value, low, high }, at, y }: MarkProps) {
  if (value === null) return null;
  const path = `M${at(low ?? value)} ${y}H${at(high ?? value)}M${at(value)} ${y - 3}v6`;
  return <path d={path} strokeWidth={1.25} {...INK.faint} />;
}

function PlainCount({ x, y }: { x: number; y: number }) {
  return <path d={`M${x} ${y - 4}l4 4l-4 4l-4-4z`} {...INK.hollow} />;
}

function Key() {
  const estimate = { value: 12, low: 0, high: 24, n: 0, reason: null };
  const names = ["Corrected", "Sample alone", "Plain count (uncorrected)"];
  return (
    <g fontSize={SMALL} {...INK.muted}>
      <Corrected estimate={estimate} at={(x) => x} y={8} />
      <SampleAlone estimate={estimate} at={(x) => x + 124} y={8} />
      <PlainCount x={268} y={8} />
      {names.map((name, place) => (
        <text key={name} x={30 + 124 * place} y={12}>
          {name}
        </text>
      ))}
    </g>
  );
}

/** A row for each share: its name, its marks on an axis from 0, then its numbers. */
export function drawShares({ axis, columns, rows }: Shares): Draw {
  return (room) => {
    const width = Math.max(NARROWEST, room);
    const sizes = columns.map((title, place) => {
      const widths = rows.map(({ numbers }) => widthOf(numbers[place] ?? ""));
      return 16 + Math.max(widthOf(title, SMALL), ...widths);
    });
    const endOf = (place: number) => sizes.slice(place + 1).reduce((x, size) => x - size, width);
    const right = endOf(-1) - 12;
    const named = rows.map((row) => ({
      ...row,
      x: row.level === "step" ? INDENT : 0,
      weight: row.level === "move" ? 600 : 400,
    }));
    const longest = Math.max(
      ...named.map(({ name, x, weight }) => x + widthOf(name, undefined, weight)),
    );
    const left = Math.ceil(Math.min(longest, 0.42 * right)) + 20;
    const ticks = ticksFor(rows, right - left);
    const at = (share: number) => left + ((right - left) * share) / (ticks.at(-1) ?? 1);

    const keyed = rows.some(({ plainCount }) => plainCount !== undefined);
    const top = 20 + (keyed ? KEY : 0);
    let bottom = top;
    const placed = named.map((row) => {
      const lines = wrap(row.name, left - row.x - 16, undefined, row.weight);
      const [y, height] = [bottom, lines.length * LINE + 10];
      bottom += height;
      return { ...row, lines, y, middle: y + height / 2 };
    });

    const marks = (
      <>
        {keyed && <Key />}
        <g fontSize={SMALL} textAnchor="middle" {...INK.muted}>
          {ticks.map((tick) => (
            <g key={tick}>
              <path d={`M${at(tick)} ${top}V${bottom}`} strokeWidth={0.5} {...INK.rule} />
              {[top - 6, bottom + 14].map((y) => (
                <text key={y} x={at(tick)} y={y}>
                  {Number((100 * tick).toFixed(1))}%
                </text>
              ))}
            </g>
          ))}
          <text x={(left + right) / 2} y={bottom + 31}>
            {axis}
          </text>
          {columns.map((title, place) => (
            <text key={place} x={endOf(place)} y={top - 6} textAnchor="end">
              {title}
            </text>
          ))}
          <path d={`M0 ${bottom}H${width}`} strokeWidth={0.5} {...INK.rule} />
        </g>
        {placed.map(({ x, y, middle, estimate, sampleAlone, plainCount, bar, ...row }, index) => (
          <g key={index} {...INK.text}>
            {row.level !== "step" && (
              <path d={`M0 ${y}H${width}`} strokeWidth={0.5} {...INK.rule} />
            )}
            <Lines lines={row.lines} x={x} y={y + 17.5} fontWeight={row.weight} />
            {bar !== undefined && (
              <rect x={left} y={middle - 5} width={at(bar) - left} height={10} {...INK.shade} />
            )}
            {sampleAlone && <SampleAlone estimate={sampleAlone} at={at} y={middle + 6} />}
            {plainCount !== undefined && <PlainCount x={at(plainCount)} y={middle + 6} />}
            {estimate && <Corrected estimate={estimate} at={at} y={middle - (keyed ? 4 : 0)} />}
            {row.numbers.map((text, place) => (
              <text
                key={place}
                x={endOf(place)}
                y={middle + 4.5}
                textAnchor="end"
                {...(place === 0 ? INK.text : INK.muted)}
              >
                {text}
              </text>
            ))}
          </g>
        ))}
      </>
    );
    return { width, height: bottom + 36, marks };
  };
}

/** A chart in which nothing opens. Its figures must also be in `title`, or in a table near it. */
export function Picture({ title, draw }: { title: string; draw: Draw }) {
  return (
    <div role="img" aria-label={title}>
      <div aria-hidden>
        <Chart title={title} draw={draw} />
      </div>
    </div>
  );
}
