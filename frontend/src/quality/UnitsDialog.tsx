import { type ReactNode, useEffect, useRef } from "react";

import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { formatCount } from "../text/numbers";
import { PAGE_SIZE } from "./requests";

interface UnitsDialogProps {
  title: string;
  total: number | undefined;
  offset: number;
  onTurn: (offset: number) => void;
  onClose: () => void;
  children: ReactNode;
}

/** A page of units that scrolls above its buttons. */
export function UnitsDialog({
  title,
  total = 0,
  offset,
  onTurn,
  onClose,
  children,
}: UnitsDialogProps) {
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    list.current?.scrollTo(0, 0);
  }, [offset]);
  const end = Math.min(offset + PAGE_SIZE, total);
  return (
    <Dialog wide title={title} onClose={onClose}>
      <div ref={list} className="units-scroller stack" role="region" aria-label="List" tabIndex={0}>
        {children}
      </div>
      <div className="row end">
        {total > PAGE_SIZE && (
          <>
            <span className="muted small" role="status">
              {formatCount(offset + 1)}–{formatCount(end)} of {formatCount(total)}
            </span>
            <Button busy={offset === 0} onClick={() => onTurn(offset - PAGE_SIZE)}>
              Previous
            </Button>
            <Button busy={end === total} onClick={() => onTurn(end)}>
              Next
            </Button>
          </>
        )}
        <Button variant="primary" onClick={onClose}>
          Close
        </Button>
      </div>
    </Dialog>
  );
}
