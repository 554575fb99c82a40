import type { Api } from "../../api/types";
import { formatEstimate, formatInterval } from "../../overview/estimates";
import { formatCount, formatScore } from "../../text/numbers";
import type { Behind, Board } from "../board";
import { COEFFICIENTS, spoken } from "../wording";
import { type Draw, Target } from "./Chart";
import { INK, Lines, SMALL, widthOf, wrap } from "./ink";

const LONGEST_NAME = 190;
const KEY_ROW = 20;
/** A cell this wide has room for the interval and n. */
const ROOMY = 92;

/** Keeps the end, where the names of a crowd differ. */
function shortened(name: string): string {
  const [first = "", ...rest] = wrap(name, LONGEST_NAME);
  return rest.length > 0 ? `${first}…${Array.from(rest.join(" ")).slice(-4).join("")}` : first;
}

function behindPair({ scope }: Board, pair: Api["Team"], title: string): Behind {
  const annotators = [pair.first, pair.second];
  const [only, ...others] = scope.annotators ?? [];
  // The API narrows to one person's units or to some people's answers, but not to both.
  const wider = only !== undefined && others.length === 0 && !annotators.includes(only);
  return {
    title,
    query: { annotators },
    figures: [
      [COEFFICIENTS.cohen, pair.cohen],
      ["Share of identical answers", pair.percent],
    ],
    note: wider
      ? "The list also has units that the annotator in the filter did not answer."
      : undefined,
  };
}

/** The lower triangle, so that each pair appears once and each column's name fits above it. */
export function drawMatrix(board: Board, { annotators, pairs }: Api["Matrix"]): Draw {
  const { bands } = board.agreement;
  const shadeOf = (band: number) => 0.05 + (0.4 * band) / (bands.length - 1);
  const byPeople = new Map(
    pairs.flatMap((pair) => [
      [`${pair.first} ${pair.second}`, pair],
      [`${pair.second} ${pair.first}`, pair],
    ]),
  );
  return (room) => {
    const people = annotators.map((person) => ({ ...person, short: shortened(person.name) }));
    const count = people.length - 1;
    const left = Math.ceil(Math.max(...people.map(({ short }) => widthOf(short)))) + 10;
    const wide = Math.max(42, Math.min(112, Math.floor((room - 2 * left) / count)));
    const tall = wide >= ROOMY ? 60 : 28;
    const [top, right] = [22, left + count * wide];
    const keyLeft = count > 8 ? right - 170 : Math.max(right, right - wide + left) + 24;

    const marks = (
      <>
        <g fontSize={SMALL} aria-hidden {...INK.muted}>
          {bands.map(({ name, low }, band) => (
            <g
              key={name}
              transform={`translate(${keyLeft} ${top + KEY_ROW * (bands.length - 1 - band)})`}
            >
              <rect width={16} height={16} fillOpacity={shadeOf(band)} {...INK.shade} />
              <text x={22} y={12}>
                {name},{" "}
                {band ? `from ${formatScore(low)}` : `under ${formatScore(bands[1]?.low ?? 0)}`}
              </text>
            </g>
          ))}
        </g>
        {people.map((person, row) => {
          const y = top + (row - 1) * tall;
          return (
            <g key={person.id} {...INK.text}>
              {row > 0 && (
                <text aria-hidden x={left - 8} y={y + tall / 2 + 4} textAnchor="end">
                  {person.short}
                </text>
              )}
              {row < count && (
                <text aria-hidden x={left + row * wide + 4} y={y + tall - 7}>
                  {person.short}
                </text>
              )}
              {people.slice(0, row).map((other, column) => {
                const x = left + column * wide;
                const box = { x: x + 1, y: y + 1, width: wide - 2, height: tall - 2 };
                const pair = byPeople.get(`${person.id} ${other.id}`);
                if (!pair) return <rect key={other.id} {...box} strokeWidth={0.5} {...INK.rule} />;
                const { value, reason, n } = pair.cohen;
                const band = bands.filter(({ low }) => (value ?? 0) >= low).length - 1;
                const title = `${other.name} and ${person.name}`;
                return (
                  <g key={other.id}>
                    <g aria-hidden textAnchor="middle" {...(reason ? INK.muted : INK.text)}>
                      {reason ? (
                        <rect {...box} strokeDasharray="2 2" {...INK.rule} />
                      ) : (
                        <rect {...box} fillOpacity={shadeOf(Math.max(0, band))} {...INK.shade} />
                      )}
                      <text x={x + wide / 2} y={y + 18.5} fontSize={wide < 54 ? SMALL : undefined}>
                        {value === null ? "–" : formatEstimate(pair.cohen)}
                      </text>
                      {wide >= ROOMY && (
                        <Lines
                          lines={[formatInterval(pair.cohen), `n = ${formatCount(n)}`]}
                          x={x + wide / 2}
                          y={y + 35}
                          fontSize={SMALL}
                        />
                      )}
                    </g>
                    <Target
                      name={`${title}: ${spoken(pair.cohen)}`}
                      box={[x, y, wide, tall]}
                      onOpen={() => board.showUnits(behindPair(board, pair, title))}
                    />
                  </g>
                );
              })}
            </g>
          );
        })}
      </>
    );
    const width = Math.max(right - wide + left, right + 2, keyLeft + 180);
    return { width, height: top + Math.max(count * tall, bands.length * KEY_ROW) + 2, marks };
  };
}
