import type { ProjectPageProps } from "../api/types";
import { Empty } from "../components/Empty";

export default function AnnotatePage({ project }: ProjectPageProps) {
  return <Empty title={project.name} />;
}
