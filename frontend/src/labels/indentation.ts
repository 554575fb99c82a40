const INDENT = "    ";

/**
 * Indents or unindents the selected lines, and tells whether that changed anything.
 *
 * A schema has two levels, so a line is indented once at most, and the first line never. That
 * leaves Tab free to move the focus on from those lines.
 */
export function shiftLines(area: HTMLTextAreaElement, direction: "in" | "out"): boolean {
  const { value, selectionStart, selectionEnd } = area;
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
  const before = value.slice(start, end);
  const after = before
    .split("\n")
    .map((line, index) => {
      if (direction === "out") return line.trimStart();
      return /^\s/.test(line) || start + index === 0 ? line : INDENT + line;
    })
    .join("\n");
  if (after === before) return false;
  area.setRangeText(after, start, end, selectionStart === selectionEnd ? "end" : "select");
  return true;
}
