import type { Label } from "../api/types";

/** For a select that chooses a label's parent. */
export function MoveOptions({ moves }: { moves: Label[] }) {
  return (
    <>
      <option value="">Nothing: it is a move of its own</option>
      {moves.map((move) => (
        <option key={move.id} value={move.id}>
          {move.name}
        </option>
      ))}
    </>
  );
}
