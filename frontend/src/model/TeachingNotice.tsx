import { Link } from "wouter";

import { useTeachers } from "../annotatorModels/requests";
import { describeTeaching } from "../annotatorModels/wording";
import { Notice } from "../components/Notice";
import { projectPath } from "../projects/addresses";

export function TeachingNotice({ projectId }: { projectId: number }) {
  const teachers = useTeachers(projectId).data;
  if (!teachers || teachers.teaching === "final") return null;
  return (
    <Notice title={describeTeaching(teachers)}>
      Its scores are still measured against the final labels. See{" "}
      <Link href={projectPath(projectId, "annotator-models")}>whose labels to train on</Link>.
    </Notice>
  );
}
