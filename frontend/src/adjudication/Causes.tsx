import { Link } from "wouter";

import type { Api } from "../api/types";
import { Remark } from "../comparing/SideBySide";
import { Badge } from "../components/Badge";
import { projectPath } from "../projects/addresses";

const CAUSES: Record<Api["Causes"], string> = {
  escalated: "Escalated",
  flagged: "Flagged as unsure",
  conflicting: "Answers conflict",
  doubted: "Doubted by the model",
};

/** Why the unit is before a reviewer, and where it is from. */
export function Causes({ projectId, unit }: { projectId: number; unit: Api["ReviewUnit"] }) {
  return (
    <div className="stack tight">
      <div className="row small">
        {unit.causes.map((cause) => (
          <Badge key={cause} tone="info">
            {CAUSES[cause]}
          </Badge>
        ))}
        {unit.resolution && <Badge tone="success">Resolved</Badge>}
        {unit.in_sample && <Badge>Reference sample</Badge>}
        <Link
          className="truncated"
          href={projectPath(projectId, `read?document=${unit.document_id}&unit=${unit.id}`)}
        >
          <bdi>{unit.document || "Open the document"}</bdi>
        </Link>
      </div>
      {unit.escalations.map(({ name, note }, place) => (
        <Remark key={place}>
          Escalated by <bdi>{name}</bdi>
          {note && ": "}
          <bdi>{note}</bdi>
        </Remark>
      ))}
    </div>
  );
}
