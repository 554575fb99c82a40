import { Link } from "wouter";

import type { Project } from "../api/types";
import { projectPath } from "../projects/addresses";
import { hasRole } from "../projects/roles";
import { PROJECT_PAGES, type ProjectPage } from "./projectPages";

interface NavigationProps {
  project: Project;
  current: ProjectPage;
}

/** An annotator has few enough pages to list them all. */
function sectionOf(page: ProjectPage, project: Project): string {
  return (hasRole(project, "reviewer") && page.section) || page.title;
}

function pagesOf(project: Project): ProjectPage[] {
  return PROJECT_PAGES.filter((page) => hasRole(project, page.role));
}

export function ProjectNavigation({ project, current }: NavigationProps) {
  const pages = pagesOf(project);
  const names = pages.map((page) => sectionOf(page, project));
  return (
    <>
      <bdi className="project-name truncated" title={project.name}>
        {project.name}
      </bdi>
      <nav className="project-navigation" aria-label="Project">
        {pages.map((page, place) => {
          const name = sectionOf(page, project);
          const here = name === sectionOf(current, project) ? "true" : undefined;
          return (
            names.indexOf(name) === place && (
              <Link
                key={name}
                href={projectPath(project.id, page.path)}
                aria-current={page === current ? "page" : here}
              >
                {name}
              </Link>
            )
          );
        })}
      </nav>
    </>
  );
}

export function SectionNavigation({ project, current }: NavigationProps) {
  const name = sectionOf(current, project);
  const pages = pagesOf(project).filter((page) => sectionOf(page, project) === name);
  if (pages.length < 2) return null;
  return (
    <nav className="section-navigation" aria-label="Section">
      {pages.map((page) => (
        <Link
          key={page.path}
          href={projectPath(project.id, page.path)}
          aria-current={page === current ? "page" : undefined}
        >
          {page.title}
        </Link>
      ))}
    </nav>
  );
}
