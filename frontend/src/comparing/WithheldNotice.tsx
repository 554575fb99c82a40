import { Link } from "wouter";

import { Notice } from "../components/Notice";
import { projectPath } from "../projects/addresses";
import { counted } from "../text/numbers";

export function WithheldNotice({ projectId, units }: { projectId: number; units: number }) {
  if (units === 0) return null;
  return (
    <Notice>
      This leaves out {counted(units, "unit")} that you may still be asked to answer. You can reveal
      them on the <Link href={projectPath(projectId, "export")}>export page</Link>.
    </Notice>
  );
}
