import { type KeyboardEvent, useEffect, useMemo } from "react";

import type { Api, Project, Schema } from "../api/types";
import { Table } from "../components/Table";
import { hasRole } from "../projects/roles";
import { lastOpened } from "./address";
import { patternOf } from "./matches";
import { UnitCells } from "./UnitCells";
import type { Selection } from "./useSelection";

interface UnitTableProps {
  project: Project;
  schema: Schema;
  units: Api["ListedUnit"][];
  search: string;
  selection: Selection;
}

export function UnitTable({ project, schema, units, search, selection }: UnitTableProps) {
  const pattern = useMemo(() => patternOf(search), [search]);
  const selects = hasRole(project, "reviewer");
  const ids = units.map(({ id }) => id);
  const ticked = ids.filter(selection.has).length;

  useEffect(() => {
    const unit = lastOpened();
    if (unit) document.getElementById(`unit-${unit}`)?.closest("tr")?.querySelector("a")?.focus();
  }, []);

  function onKeyDown(event: KeyboardEvent<HTMLTableRowElement>, place: number) {
    const row = event.currentTarget;
    const control = (event.target as Element).localName;
    if (event.key === "Enter" && control === "input") row.querySelector("a")?.click();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const next = step && row.parentElement?.children[place + step];
    if (!next) return;
    event.preventDefault();
    next.querySelector<HTMLElement>(control)?.focus();
    if (event.shiftKey && selects) {
      const upper = Math.min(place, place + step);
      selection.tickThese(ids.slice(upper, upper + 2), true, ids[place + step]);
    }
  }

  const wholePage = (
    <input
      type="checkbox"
      aria-label="Select this page"
      checked={ticked === ids.length}
      ref={(box) => {
        if (box) box.indeterminate = ticked > 0 && ticked < ids.length;
      }}
      onChange={({ target }) =>
        selection.all ? selection.clear() : selection.tickThese(ids, target.checked)
      }
    />
  );
  return (
    <Table
      label="Units"
      columns={[
        ...(selects ? [{ title: "Selected", className: "unit-tick", content: wholePage }] : []),
        "Text",
        { title: selects ? "Answers" : "Your answer", className: "column-answers" },
        { title: "State and document", className: "column-place" },
      ]}
    >
      {units.map((unit, place) => (
        <tr key={unit.id} onKeyDown={(event) => onKeyDown(event, place)}>
          {selects && (
            <td className="unit-tick">
              <input
                type="checkbox"
                aria-labelledby={`unit-${unit.id}`}
                checked={selection.has(unit.id)}
                onChange={({ target, nativeEvent }) =>
                  selection.tick(unit.id, target.checked, (nativeEvent as MouseEvent).shiftKey)
                }
              />
            </td>
          )}
          <UnitCells {...{ project, schema, unit, pattern }} />
        </tr>
      ))}
    </Table>
  );
}
