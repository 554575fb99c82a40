import { Redirect } from "wouter";

import { ApiError } from "../api/errors";
import { useProject } from "../api/queries";
import type { User } from "../api/types";
import { Loaded } from "../components/Loaded";
import { projectPath } from "../projects/addresses";
import { hasRole } from "../projects/roles";
import { Frame } from "./Frame";
import { lazyPage } from "./lazyPage";
import { NotFound } from "./NotFound";
import { ProjectNavigation, SectionNavigation } from "./ProjectNavigation";
import { PROJECT_PAGES } from "./projectPages";

const SampleGate = lazyPage(() => import("../projects/SampleGate"));

interface ProjectFrameProps {
  user: User;
  projectId: number;
  path: string;
}

export function ProjectFrame({ user, projectId, path }: ProjectFrameProps) {
  const query = useProject(projectId);
  const page = PROJECT_PAGES.find((candidate) => candidate.path === path);
  const refusal = query.error instanceof ApiError && query.error.status === 404 && query.error;

  if (refusal || !page) {
    return (
      <Frame user={user} title="Not found">
        <NotFound>{refusal ? refusal.message : undefined}</NotFound>
      </Frame>
    );
  }
  return (
    <Frame
      user={user}
      title={query.data ? `${page.title} · ${query.data.name}` : page.title}
      navigation={query.data && <ProjectNavigation project={query.data} current={page} />}
      subnavigation={query.data && <SectionNavigation project={query.data} current={page} />}
      banner={
        query.data?.synthetic && (
          <p className="synthetic-banner">
            <strong>Synthetic sample.</strong> The text is invented, and the simulated annotators’
            answers are model-labelled.
          </p>
        )
      }
    >
      <Loaded query={query}>
        {(project) => {
          if (!hasRole(project, page.role)) {
            return <Redirect replace to={projectPath(project.id, "annotate")} />;
          }
          const content = <page.Page project={project} user={user} />;
          return project.synthetic && hasRole(project, "reviewer") ? (
            <SampleGate project={project}>{content}</SampleGate>
          ) : (
            content
          );
        }}
      </Loaded>
    </Frame>
  );
}
