import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

import { Button } from "../../components/Button";
import type { Draw } from "./Chart";
import { INK, LINE, Lines, PAPER_FONT, SIZE, SMALL, wrap } from "./ink";

/** Across a printed page, this makes the text about 8 points, whatever the window's size. */
const PAPER_WIDTH = 760;
const MARGIN = 16;
const TITLE_SIZE = 15;

function Sheet({ title, caption, draw }: { title: string; caption: string; draw: Draw }) {
  const chart = draw(PAPER_WIDTH, true);
  const inner = Math.max(chart.width, 480);
  const heading = wrap(title, inner, TITLE_SIZE, 700);
  const notes = wrap(caption, inner, SMALL);
  const top = heading.length * LINE + 14;
  const bottom = top + chart.height + 22;
  const [width, height] = [inner + 2 * MARGIN, bottom + (notes.length - 1) * LINE + 2 * MARGIN];
  return (
    <svg
      {...{ width, height }}
      viewBox={`0 0 ${width} ${height}`}
      fontFamily={PAPER_FONT}
      fontSize={SIZE}
    >
      <title>{title}</title>
      <rect {...{ width, height }} fill="#ffffff" />
      <g transform={`translate(${MARGIN} ${MARGIN})`}>
        <Lines lines={heading} y={12} fontSize={TITLE_SIZE} fontWeight={700} {...INK.text} />
        <g transform={`translate(0 ${top})`}>{chart.marks}</g>
        <Lines lines={notes} y={bottom} fontSize={SMALL} {...INK.muted} />
      </g>
    </svg>
  );
}

function serialised(sheet: Parameters<typeof Sheet>[0]): string {
  const holder = document.createElement("div");
  const root = createRoot(holder);
  flushSync(() => root.render(<Sheet {...sheet} />));
  const svg = holder.firstElementChild?.cloneNode(true) as Element;
  root.unmount();
  for (const target of svg.querySelectorAll(".target")) target.remove();
  for (const mark of svg.querySelectorAll("[class]")) mark.removeAttribute("class");
  // A control character in a name would make the file invalid XML.
  return new XMLSerializer().serializeToString(svg).replace(/\p{Cc}/gu, " ");
}

export function SheetButton({ name, ...sheet }: { name: string } & Parameters<typeof Sheet>[0]) {
  function download() {
    const file = new Blob([serialised(sheet)], { type: "image/svg+xml" });
    const link = document.createElement("a");
    link.href = URL.createObjectURL(file);
    link.download = `${name}.svg`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }
  return (
    <Button compact onClick={download}>
      Download SVG
    </Button>
  );
}
