import type { Board } from "../board";
import { describeBasis } from "../wording";
import type { Draw } from "./Chart";
import { SheetButton } from "./sheet";

interface SvgButtonProps {
  board: Board;
  /** For the file. */
  name: string;
  title: string;
  notes: string[];
  /** Where the chart rests on other units than the page's figures. */
  basis?: string;
  draw: Draw;
}

export function SvgButton({ board, name, title, notes, basis, draw }: SvgButtonProps) {
  const round = board.scope.round ? `Round ${board.scope.round}. ` : "";
  const units = basis ?? round + describeBasis(board.agreement);
  const caption = [units, ...board.filters, ...notes].filter(Boolean).join(" ");
  return <SheetButton name={`agreement-${name}`} {...{ title, caption, draw }} />;
}
