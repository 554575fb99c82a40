import { useRef, useState } from "react";

import type { Schema } from "../api/types";
import { ComparedUnits } from "../comparing/ComparedUnits";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { Empty } from "../components/Empty";
import { Loaded } from "../components/Loaded";
import { EstimateFigure } from "../overview/estimates";
import { counted, formatCount } from "../text/numbers";
import type { Behind, Board } from "./board";
import { Chooser } from "./Chooser";
import { PAGE_SIZE, useUnitsBehind, type Which } from "./requests";
import { optionsOf } from "./wording";

interface UnitsDialogProps {
  board: Board;
  schema: Schema;
  behind: Behind;
  onClose: () => void;
}

export function UnitsDialog({
  board: { project, scope },
  schema,
  behind,
  onClose,
}: UnitsDialogProps) {
  const { title, query: narrowed = {}, figures, note } = behind;
  const [page, setPage] = useState({ which: narrowed.which ?? "disagreed", offset: 0 });
  const query = useUnitsBehind(project.id, { ...scope, ...narrowed, ...page });
  const list = useRef<HTMLDivElement>(null);
  const kinds: Record<Which, string> = {
    disagreed: "Disagreements",
    given: narrowed.label ? "Where anyone gave the label" : "Where anyone gave a label",
    all: "All compared units",
  };
  const total = query.data?.total ?? 0;
  const end = Math.min(total, page.offset + PAGE_SIZE);

  function turn(offset: number, which = page.which) {
    setPage({ which, offset });
    list.current?.scrollTo(0, 0);
  }

  return (
    <Dialog wide title={title} onClose={onClose}>
      <div className="row spread">
        {!narrowed.other && (
          <Chooser
            label="Show"
            options={optionsOf(kinds)}
            value={page.which}
            onChange={(which) => turn(0, which)}
          />
        )}
        <span className="muted small" role="status">
          {query.isPlaceholderData && "Loading…"}
          {query.isSuccess && !query.isPlaceholderData && (
            <>
              {total > PAGE_SIZE && `${formatCount(page.offset + 1)}–${formatCount(end)} of `}
              {counted(total, "unit")}
            </>
          )}
        </span>
        <div className="row">
          <Button compact busy={page.offset === 0} onClick={() => turn(page.offset - PAGE_SIZE)}>
            Previous
          </Button>
          <Button compact busy={end >= total} onClick={() => turn(end)}>
            Next
          </Button>
          <Button compact onClick={onClose}>
            Close
          </Button>
        </div>
      </div>
      <div ref={list} className="units-behind stack" aria-busy={query.isPlaceholderData}>
        {figures && (
          <dl className="figures">
            {figures.map(([name, estimate]) => (
              <EstimateFigure key={name} name={name} estimate={estimate} />
            ))}
          </dl>
        )}
        {note && <p className="muted small">{note}</p>}
        <Loaded query={query}>
          {({ units }) =>
            units.length > 0 ? (
              <ComparedUnits project={project} schema={schema} units={units} />
            ) : (
              <Empty title={page.which === "disagreed" ? "No disagreements" : "No such units"}>
                {page.which !== "all" &&
                  !narrowed.other &&
                  `Show “${kinds.all}” to see the answers.`}
              </Empty>
            )
          }
        </Loaded>
      </div>
    </Dialog>
  );
}
