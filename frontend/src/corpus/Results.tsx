import { useRef, useState } from "react";

import type { Api, Project, Schema } from "../api/types";
import { Button } from "../components/Button";
import { Empty } from "../components/Empty";
import { counted } from "../text/numbers";
import { filterOf, isFiltered, showView, type View } from "./address";
import { type Outcome, OutcomeNotice } from "./OutcomeNotice";
import { Pager } from "./Pager";
import { SelectionActions } from "./SelectionActions";
import { UnitTable } from "./UnitTable";
import { useSelection } from "./useSelection";

interface ResultsProps {
  project: Project;
  schema: Schema;
  view: View;
  page: Api["UnitPage"];
  /** The page is that of the previous view, and the next is on its way. */
  stale: boolean;
}

export function Results({ project, schema, view, page: { units, total }, stale }: ResultsProps) {
  const section = useRef<HTMLElement>(null);
  const ids = units.map(({ id }) => id);
  const selection = useSelection(filterOf(view), ids, total);
  const [outcome, setOutcome] = useState<Outcome>();

  function showTop() {
    const results = section.current;
    if (results && results.getBoundingClientRect().top < 0) results.scrollIntoView();
  }

  /** For a button that is about to go, with the keyboard's focus on it. */
  function keepFocus() {
    section.current?.focus({ preventScroll: true });
  }

  return (
    <section ref={section} className="corpus-results" aria-label="Results" tabIndex={-1}>
      <div className="corpus-bar stack tight">
        <div className="row spread">
          <div className="row">
            <strong role="status">
              {selection.count > 0
                ? `${counted(selection.count, "unit")} selected`
                : counted(total, "unit")}
            </strong>
            {selection.count > 0 && (
              <SelectionActions
                {...{ project, schema, selection, total, stale }}
                order={view.order}
                onClear={() => {
                  selection.clear();
                  keepFocus();
                }}
                onDone={(done) => {
                  selection.clear();
                  setOutcome(done);
                }}
              />
            )}
          </div>
          <Pager offset={view.offset ?? 0} total={total} stale={stale} onTurn={showTop} />
        </div>
        {outcome && (
          <OutcomeNotice
            key={outcome.edit}
            project={project}
            outcome={outcome}
            onDismiss={() => {
              setOutcome(undefined);
              keepFocus();
            }}
          />
        )}
      </div>
      <div className="corpus-rows" aria-busy={stale}>
        {units.length > 0 && (
          <UnitTable {...{ project, schema, units, selection }} search={view.text ?? ""} />
        )}
        {total === 0 && <NoUnits view={view} />}
      </div>
    </section>
  );
}

function NoUnits({ view }: { view: View }) {
  if (!isFiltered(view)) {
    return <Empty title="No units yet">The units that you answer will be listed here.</Empty>;
  }
  const confidence = view.min_confidence ?? view.max_confidence;
  return (
    <Empty
      title="No unit matches"
      action={<Button onClick={() => showView({ order: view.order })}>Show all units</Button>}
    >
      {view.suggested || confidence !== undefined
        ? "A trained model makes suggestions for unanswered units. Their confidence is known once it has been tested."
        : "A unit must have every word of the search, and meet every filter."}
    </Empty>
  );
}
