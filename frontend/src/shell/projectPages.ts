import { type ComponentType, lazy } from "react";

import type { ProjectPageProps, Role } from "../api/types";

interface ProjectPage {
  /** The part of the address after the project's id. */
  path: string;
  title: string;
  role: Role;
  Page: ComponentType<ProjectPageProps>;
}

/** In the order of the navigation. */
export const PROJECT_PAGES: ProjectPage[] = [
  {
    path: "annotate",
    title: "Annotate",
    role: "annotator",
    Page: lazy(() => import("../annotate/AnnotatePage")),
  },
];
