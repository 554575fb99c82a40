/** Where the pointer is in a unit, as an index into its text. */

export function isTouchScreen(): boolean {
  return matchMedia("(pointer: coarse)").matches;
}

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

/**
 * The character of the pressed piece that is nearest to the pointer. The browser's caret would not
 * do: where the writing changes direction, one spot stands for both ends of a word.
 */
export function characterAt(unit: Element, event: PointerEvent): number | undefined {
  const { target, clientX: x, clientY: y } = event;
  const text = (target as Node).firstChild;
  if (!(text instanceof Text) || !unit.contains(text)) return undefined;
  const range = document.createRange();
  const distance = (from: number, to: number) => {
    range.setStart(text, from);
    range.setEnd(text, to);
    const boxes = Array.from(range.getClientRects()).filter(({ width }) => width > 0);
    return Math.min(
      ...boxes.map(({ left, right, top, bottom }) =>
        Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom)),
      ),
    );
  };
  let [low, high] = [0, text.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (distance(low, middle) <= distance(middle, high)) high = middle;
    else low = middle;
  }
  return indexAt(unit, text, low);
}
