import { useState } from "react";

import type { Layer } from "../api/types";
import { Button } from "../components/Button";
import { Field } from "../components/Field";
import { Table } from "../components/Table";
import { Reasons, reasonsOf } from "../overview/estimates";
import { fold } from "../text/fold";
import { AnnotatorRow } from "./AnnotatorRow";
import type { Against, Person } from "./requests";

const AT_FIRST = 20;

const VALUES: Record<string, (person: Person) => number | null> = {
  Answers: (person) => person.answered,
  "Kappa with the others": (person) => person.others.value,
  "Against resolutions": (person) => person.resolutions.value,
  Gold: (person) => person.gold.value,
  Practice: (person) => person.practice.score,
  Recheck: (person) => person.recheck.value,
  "Median seconds": (person) => person.median_seconds,
  "Suggestions unchanged": (person) => person.unchanged.value,
};

interface Order {
  by: string;
  rising: boolean;
}

/** Those without a value come last either way. */
function sorted(people: Person[], { by, rising }: Order): Person[] {
  const [valueOf, sign] = [VALUES[by], rising ? 1 : -1];
  const rank = (person: Person) => sign * (valueOf?.(person) ?? sign * Number.MAX_SAFE_INTEGER);
  return [...people].sort((a, b) => rank(a) - rank(b) || sign * a.name.localeCompare(b.name));
}

interface AnnotatorTableProps {
  projectId: number;
  people: Person[];
  layer: Layer | undefined;
  onOpen: (person: Person, against: Against) => void;
}

export function AnnotatorTable({ projectId, people, layer, onOpen }: AnnotatorTableProps) {
  const [order, setOrder] = useState<Order>({ by: "Annotator", rising: true });
  const [typed, setTyped] = useState("");
  const [all, setAll] = useState(false);
  const found = people.filter(({ name }) => fold(name).includes(fold(typed.trim())));
  const shown = sorted(found, order).slice(0, all ? undefined : AT_FIRST);
  const reasons = reasonsOf(
    shown.flatMap((each) => [
      each.others,
      each.resolutions,
      each.gold,
      each.recheck,
      each.unchanged,
    ]),
  );

  function sortable(title: string) {
    const current = order.by === title;
    const content = (
      <button
        type="button"
        className="sorter"
        aria-label={`Sort by ${title}${current ? `, now ${order.rising ? "rising" : "falling"}` : ""}`}
        onClick={() => setOrder({ by: title, rising: !current || !order.rising })}
      >
        {title}
        {current && (order.rising ? "\u00a0↑" : "\u00a0↓")}
      </button>
    );
    return { title, content, className: title in VALUES ? "number" : undefined };
  }

  return (
    <div className="annotator-table stack">
      {people.length > AT_FIRST && (
        <Field
          label="Find an annotator"
          type="search"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      )}
      <Table
        label="Annotators"
        columns={[
          ...["Annotator", ...Object.keys(VALUES)].map(sortable),
          "Labels over- and under-used",
        ]}
      >
        {shown.map((person) => (
          <AnnotatorRow
            key={person.id}
            {...{ projectId, person, layer, reasons }}
            onOpen={(against) => onOpen(person, against)}
          />
        ))}
      </Table>
      {found.length === 0 && <p className="muted">Nobody has such a name.</p>}
      {found.length > AT_FIRST && (
        <div className="row">
          <Button compact onClick={() => setAll(!all)}>
            {all ? `Show the first ${AT_FIRST}` : `Show all ${found.length}`}
          </Button>
        </div>
      )}
      <Reasons reasons={reasons} />
    </div>
  );
}
