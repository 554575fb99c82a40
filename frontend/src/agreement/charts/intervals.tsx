import { formatEstimate, formatInterval } from "../../overview/estimates";
import { counted, formatCount } from "../../text/numbers";
import { behindLabel, type Board, type LabelFigures } from "../board";
import { COEFFICIENTS, spoken, verdictName } from "../wording";
import { type Draw, Target } from "./Chart";
import { axisFor, formatTick, INK, LINE, Lines, Point, SMALL, widthOf, wrap } from "./ink";

const TOP = 48;
const INDENT = 14;
const NARROWEST = 660;

type Column = [title: string, text: (label: LabelFigures) => string];

function columnsFor({ coefficient }: Board, labels: LabelFigures[], width: number, paper: boolean) {
  const columns: Column[] = [
    ["Value", ({ [coefficient]: f }) => formatEstimate(f) + (f.method ? "†" : "")],
    ["95% interval", (label) => formatInterval(label[coefficient])],
    ["n", (label) => formatCount(label[coefficient].n)],
  ];
  if (width > 900) columns.push(["Verdict", (label) => verdictName(label.verdict)]);
  if (!paper) columns.push(["Disagreed", (label) => formatCount(label.disagreements)]);
  return columns.map(([title, text]) => ({
    title,
    text,
    size: 14 + Math.max(widthOf(title, SMALL), ...labels.map((label) => widthOf(text(label)))),
  }));
}

/** A row for each label: its interval against the bands, then its numbers. */
export function drawIntervals(board: Board, labels: LabelFigures[], asTree: boolean): Draw {
  const { agreement, coefficient } = board;
  return (room, paper) => {
    const width = Math.max(NARROWEST, room);
    const columns = columnsFor(board, labels, width, paper);
    const numbers = columns.reduce((sum, { size }) => sum + size, 8);
    const endOf = (place: number) =>
      width - 6 - columns.slice(place + 1).reduce((sum, { size }) => sum + size, 0);
    const named = labels.map((label) => ({
      label,
      name: asTree ? label.name : label.path,
      x: 6 + (asTree && label.parent !== null ? INDENT : 0),
      weight: asTree && !label.finest ? 600 : 400,
    }));
    const longest = Math.max(
      ...named.map(({ name, x, weight }) => x + widthOf(name, undefined, weight)),
    );
    const left = Math.ceil(Math.min(longest, 0.42 * (width - numbers))) + 16;
    const right = width - numbers - 6;
    const axis = axisFor(
      labels.map((label) => label[coefficient]),
      agreement.bands,
      left,
      right,
    );

    let bottom = TOP;
    const rows = named.map((row) => {
      const lines = wrap(row.name, left - row.x - 12, undefined, row.weight);
      const [y, height] = [bottom, lines.length * LINE + 9];
      bottom += height;
      return { ...row, lines, y, height };
    });
    const cramped = axis.bands.some(
      ({ name, start, end }) => widthOf(name, SMALL) + 4 > end - start,
    );
    const countsFrom = endOf(columns.length - 2) + 8;

    const marks = (
      <>
        <g fontSize={SMALL} textAnchor="middle" aria-hidden {...INK.muted}>
          {axis.bands.map(({ name, start, end, opacity }, place) => (
            <g key={name}>
              <rect
                x={start}
                y={TOP - 18}
                width={end - start}
                height={bottom - TOP + 18}
                fillOpacity={opacity}
                {...INK.shade}
              />
              <text x={(start + end) / 2} y={cramped && place % 2 ? 11 : 24}>
                {name}
              </text>
            </g>
          ))}
          {axis.ticks.map((tick) => (
            <g key={tick}>
              <text x={axis.at(tick)} y={TOP - 5}>
                {formatTick(tick)}
              </text>
              <path d={`M${axis.at(tick)} ${bottom}v4`} {...INK.faint} />
              <text x={axis.at(tick)} y={bottom + 16}>
                {formatTick(tick)}
              </text>
            </g>
          ))}
          <path d={`M${left} ${bottom}H${right}`} {...INK.faint} />
          <text x={(left + right) / 2} y={bottom + 33}>
            {COEFFICIENTS[coefficient]}
          </text>
          {columns.map(({ title }, place) => (
            <text key={title} x={endOf(place)} y={TOP - 5} textAnchor="end">
              {title}
            </text>
          ))}
        </g>
        {rows.map(({ label, x, y, height, lines, weight }, index) => {
          const estimate = label[coefficient];
          const { value, low, high } = estimate;
          const middle = y + height / 2;
          return (
            <g key={label.id}>
              <g aria-hidden {...INK.text}>
                {(index === 0 || !asTree || label.parent === null) && (
                  <path d={`M0 ${y}H${width}`} strokeWidth={0.5} {...INK.rule} />
                )}
                <Lines lines={lines} x={x} y={y + 17} fontWeight={weight} />
                {value !== null && (
                  <Point
                    estimate={estimate}
                    x={axis.at(value)}
                    y={middle}
                    whisker={`M${axis.at(low ?? value)} ${middle}H${axis.at(high ?? value)}`}
                  />
                )}
                {columns.map(({ title, text }, place) => (
                  <text
                    key={title}
                    x={endOf(place)}
                    y={middle + 4.5}
                    textAnchor="end"
                    {...(title === "Disagreed"
                      ? { ...INK.shade, textDecoration: "underline" }
                      : place === 0 && !estimate.reason
                        ? INK.text
                        : INK.muted)}
                  >
                    {text(label)}
                  </text>
                ))}
              </g>
              <Target
                name={`${label.path}: ${verdictName(label.verdict).toLowerCase()}, ${spoken(estimate)}`}
                box={[1, y, countsFrom - 1, height]}
                onOpen={() => board.showLabel(label)}
              />
              <Target
                name={`${counted(label.disagreements, "disagreement")} on ${label.path}`}
                box={[countsFrom, y, width - countsFrom - 1, height]}
                onOpen={() => board.showUnits(behindLabel(label))}
              />
            </g>
          );
        })}
      </>
    );
    return { width, height: bottom + 38, marks };
  };
}
