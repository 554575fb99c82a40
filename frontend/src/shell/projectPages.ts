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
    path: "",
    title: "Overview",
    role: "reviewer",
    Page: lazy(() => import("../overview/OverviewPage")),
  },
  {
    path: "annotate",
    title: "Annotate",
    role: "annotator",
    Page: lazy(() => import("../annotate/AnnotatePage")),
  },
  {
    path: "documents",
    title: "Documents",
    role: "reviewer",
    Page: lazy(() => import("../documents/DocumentsPage")),
  },
  {
    path: "labels",
    title: "Labels",
    role: "annotator",
    Page: lazy(() => import("../labels/LabelsPage")),
  },
  {
    path: "members",
    title: "Members",
    role: "reviewer",
    Page: lazy(() => import("../members/MembersPage")),
  },
  {
    path: "export",
    title: "Export",
    role: "reviewer",
    Page: lazy(() => import("../export/ExportPage")),
  },
  {
    path: "settings",
    title: "Settings",
    role: "lead",
    Page: lazy(() => import("../settings/SettingsPage")),
  },
];
