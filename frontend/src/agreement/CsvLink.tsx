import { buttonClass } from "../components/Button";
import { searchOf } from "./address";
import type { Board } from "./board";

interface CsvLinkProps {
  board: Board;
  table: "labels" | "overall" | "confusions" | "pairs" | "rounds";
  label?: number;
}

export function CsvLink({ board, table, label }: CsvLinkProps) {
  const { project, scope, coefficient, bands } = board;
  const search = searchOf({ ...scope, coefficient, bands, table, label });
  return (
    <a
      download
      className={buttonClass({ compact: true })}
      href={`/api/projects/${project.id}/agreement/table?${search}`}
    >
      Download CSV
    </a>
  );
}
