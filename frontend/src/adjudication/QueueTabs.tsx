import { Link, useLocation } from "wouter";

import type { Api, Schema } from "../api/types";
import { labelEntries } from "../comparing/labelEntries";
import { Picker } from "../corpus/Picker";
import { projectPath } from "../projects/addresses";
import { counted, formatCount } from "../text/numbers";
import type { View } from "./queue";

export const TABS: { cause?: Api["Causes"]; name: string }[] = [
  { name: "All" },
  { cause: "escalated", name: "Escalated" },
  { cause: "flagged", name: "Flagged" },
  { cause: "conflicting", name: "Conflicting" },
  { cause: "doubted", name: "Doubted by the model" },
];

export function queuePath(projectId: number, { cause, label }: View): string {
  const query = [cause && `cause=${cause}`, label && cause !== "doubted" && `label=${label}`];
  const search = query.filter(Boolean).join("&");
  return projectPath(projectId, search ? `adjudication?${search}` : "adjudication");
}

interface QueueTabsProps {
  projectId: number;
  schema: Schema;
  view: View;
  latest: Api["ReviewQueue"] | undefined;
}

export function QueueTabs({ projectId, schema, view, latest }: QueueTabsProps) {
  const [, navigate] = useLocation();
  return (
    <div className="row spread">
      <nav className="queue-tabs" aria-label="Queues">
        {TABS.map(({ cause, name }) => (
          <Link
            key={name}
            href={queuePath(projectId, { cause, label: view.label })}
            aria-current={!view.unit && cause === view.cause}
          >
            {name}{" "}
            <span className="muted">{latest && formatCount(latest.counts[cause ?? "all"])}</span>
          </Link>
        ))}
      </nav>
      {view.cause !== "doubted" && !view.unit && (
        <div className="row small muted">
          {view.label && latest && `${counted(latest.total, "unit")} with`}
          <Picker
            name="Label"
            entries={labelEntries(schema)}
            value={view.label}
            onChange={(label) => navigate(queuePath(projectId, { cause: view.cause, label }))}
          />
        </div>
      )}
    </div>
  );
}
