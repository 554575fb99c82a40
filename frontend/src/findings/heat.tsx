import type { CSSProperties } from "react";

import type { Draw } from "../agreement/charts/Chart";
import { INK, LINE, Lines, SMALL, widthOf, wrap } from "../agreement/charts/ink";
import { numeric } from "../components/Table";
import { WideTable } from "../components/WideTable";
import { formatCount } from "../text/numbers";

/** Any darker, and the text on it would be hard to read. */
const DARKEST = 0.45;
const NARROWEST_CELL = 64;

/** Counts, which are shown as shares of their row. */
export interface Heat {
  corner: string;
  columns: string[];
  rows: { name: string; counts: number[]; total: number }[];
}

function shaded({ rows }: Heat) {
  const most = Math.max(
    ...rows.flatMap(({ counts, total }) => counts.map((n) => n / (total || 1))),
  );
  return rows.map(({ name, counts, total }) => ({
    name,
    total: formatCount(Math.round(total)),
    cells: counts.map((count) => ({
      text:
        count === 0 ? "–" : count / total < 0.005 ? "<1%" : `${Math.round((100 * count) / total)}%`,
      shade: count && (DARKEST * count) / total / most,
    })),
  }));
}

export function HeatTable({ label, heat }: { label: string; heat: Heat }) {
  return (
    <WideTable label={label} columns={[heat.corner, ...[...heat.columns, "n"].map(numeric)]}>
      {shaded(heat).map(({ name, cells, total }) => (
        <tr key={name}>
          <th scope="row">
            <bdi>{name}</bdi>
          </th>
          {cells.map(({ text, shade }, place) => (
            <td key={place} className="number heat" style={{ "--shade": shade } as CSSProperties}>
              {text}
            </td>
          ))}
          <td className="number muted">{total}</td>
        </tr>
      ))}
    </WideTable>
  );
}

/** The same table, for paper. */
export function drawHeat(heat: Heat): Draw {
  return (room) => {
    const columns = [...heat.columns, "n"];
    const names = [heat.corner, ...heat.rows.map(({ name }) => name)];
    const left = Math.min(190, Math.max(...names.map((name) => widthOf(name)))) + 12;
    const wide = Math.max(NARROWEST_CELL, Math.floor((room - left) / columns.length));
    const heads = columns.map((title) => wrap(title, wide - 4, SMALL));
    const top = LINE * Math.max(...heads.map((lines) => lines.length)) + 4;
    const middleOf = (place: number) => left + wide * (place + 0.5);

    let bottom = top;
    const rows = shaded(heat).map(({ name, cells, total }) => {
      const lines = wrap(name, left - 10);
      const [y, height] = [bottom, lines.length * LINE + 10];
      bottom += height;
      return (
        <g key={name} {...INK.text}>
          <Lines lines={lines} x={0} y={y + 17} />
          {[...cells, { text: total, shade: 0 }].map(({ text, shade }, place) => (
            <g key={place}>
              <rect
                x={left + wide * place}
                y={y}
                width={wide - 1}
                height={height - 1}
                fillOpacity={shade}
                {...INK.shade}
              />
              <text x={middleOf(place)} y={y + height / 2 + 4} textAnchor="middle">
                {text}
              </text>
            </g>
          ))}
        </g>
      );
    });
    const marks = (
      <>
        <g fontSize={SMALL} {...INK.muted}>
          <text y={top - 8}>{heat.corner}</text>
          {heads.map((lines, place) => (
            <Lines
              key={place}
              lines={lines}
              x={middleOf(place)}
              y={top + 8 - LINE * lines.length}
              textAnchor="middle"
            />
          ))}
        </g>
        {rows}
      </>
    );
    return { width: left + wide * columns.length, height: bottom, marks };
  };
}
