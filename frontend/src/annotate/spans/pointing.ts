/** Where the pointer is in a unit, as an index into its text. */

/** The unit's element holds its text and nothing else, however it is cut up for highlighting. */
function indexAt(unit: Element, node: Node, offset: number): number {
  const lead = document.createRange();
  lead.selectNodeContents(unit);
  const side = lead.comparePoint(node, offset);
  if (side === 0) lead.setEnd(node, offset);
  return side < 0 ? 0 : lead.toString().length;
}

/** The part of the unit that was dragged over, if any. The browser's own selection is cleared. */
export function takeDragged(unit: Element): [number, number] | undefined {
  const selection = getSelection();
  if (!selection?.rangeCount || selection.isCollapsed) return undefined;
  const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
  const from = indexAt(unit, startContainer, startOffset);
  const to = indexAt(unit, endContainer, endOffset);
  if (from === to) return undefined;
  selection.removeAllRanges();
  return [from, to];
}

/** The character under a point. */
export function characterAt(unit: Element, x: number, y: number): number | undefined {
  const caret = caretAt(x, y);
  if (!(caret?.node instanceof Text) || !unit.contains(caret.node)) return undefined;
  // A caret lies between two characters, and the point is on one of them.
  const before = document.createRange();
  before.setStart(caret.node, Math.max(caret.offset - 1, 0));
  before.setEnd(caret.node, caret.offset);
  const { left, right } = before.getBoundingClientRect();
  const isBefore =
    !before.collapsed && (caret.offset === caret.node.length || (left <= x && x < right));
  return indexAt(unit, caret.node, caret.offset) - Number(isBefore);
}

function caretAt(x: number, y: number): { node: Node; offset: number } | null {
  if ("caretPositionFromPoint" in Document.prototype) {
    const caret = document.caretPositionFromPoint(x, y);
    return caret && { node: caret.offsetNode, offset: caret.offset };
  }
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Safari has only this one.
  const range = document.caretRangeFromPoint(x, y);
  return range && { node: range.startContainer, offset: range.startOffset };
}
