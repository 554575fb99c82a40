import { searchOf } from "../agreement/address";
import { buttonClass } from "../components/Button";
import type { Scope } from "./requests";

export function TableLink({ projectId, ...scope }: { projectId: number } & Scope) {
  return (
    <a
      download
      className={buttonClass({ compact: true })}
      href={`/api/projects/${projectId}/findings/table?${searchOf(scope)}`}
    >
      Download CSV
    </a>
  );
}
