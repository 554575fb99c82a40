import type { Project } from "../api/types";
import { VersionText } from "./VersionText";

export function GuidelineText({ project }: { project: Project }) {
  if (project.guideline_version > 0) {
    return <VersionText projectId={project.id} version={project.guideline_version} />;
  }
  return (
    <p className="muted small">
      There are no guidelines yet. {project.role === "lead" ? "You can write" : "A lead writes"}{" "}
      them on the Guidelines page.
    </p>
  );
}
