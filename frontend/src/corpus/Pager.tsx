import { useEffect } from "react";

import { Button } from "../components/Button";
import { formatCount } from "../text/numbers";
import { changeView } from "./address";
import { PAGE_SIZE } from "./requests";

interface PagerProps {
  offset: number;
  total: number;
  /** Whether the total is still that of the previous filter. */
  stale: boolean;
  onTurn: () => void;
}

export function Pager({ offset, total, stale, onTurn }: PagerProps) {
  const last = Math.max(0, Math.ceil(total / PAGE_SIZE) - 1) * PAGE_SIZE;
  // Labelling the last page's units can take them out of the filter.
  const beyond = !stale && offset > 0 && offset >= total;
  useEffect(() => {
    if (beyond) changeView({ offset: last || undefined }, true);
  }, [beyond, last]);
  if (total <= PAGE_SIZE && offset === 0) return null;

  const atEnd = offset + PAGE_SIZE >= total;
  const turns = [
    { name: "First page", sign: "«", to: 0, blocked: offset === 0 },
    { name: "Previous page", sign: "‹", to: Math.max(0, offset - PAGE_SIZE), blocked: !offset },
    { name: "Next page", sign: "›", to: offset + PAGE_SIZE, blocked: atEnd },
    { name: "Last page", sign: "»", to: last, blocked: atEnd },
  ];
  return (
    <nav className="row corpus-pager" aria-label="Pages">
      <span className="muted small" role="status">
        {formatCount(offset + 1)}–{formatCount(Math.min(total, offset + PAGE_SIZE))}
      </span>
      {turns.map(({ name, sign, to, blocked }) => (
        <Button
          key={name}
          compact
          aria-label={name}
          title={name}
          busy={blocked}
          onClick={() => {
            changeView({ offset: to || undefined });
            onTurn();
          }}
        >
          {sign}
        </Button>
      ))}
    </nav>
  );
}
