import type { Api } from "../api/types";
import { Badge } from "../components/Badge";

export function PracticeBadge({ practice }: { practice: Api["PracticeSummary"] }) {
  const { status, done, total } = practice;
  switch (status) {
    case "not_needed":
      return <span className="muted small">not needed</span>;
    case "due":
      return <Badge tone="info">{total ? `${done} of ${total} done` : "Not begun"}</Badge>;
    case "passed":
      return <Badge tone="success">Passed</Badge>;
    case "failed":
      return <Badge tone="warning">Not passed</Badge>;
    case "let_in":
      return <Badge>Let in</Badge>;
  }
}
