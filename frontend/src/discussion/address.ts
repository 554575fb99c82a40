import { projectPath } from "../projects/addresses";

export function discussionPath(projectId: number, label?: number): string {
  return projectPath(projectId, label ? `discussion?label=${label}` : "discussion");
}
