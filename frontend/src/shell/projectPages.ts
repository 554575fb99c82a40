import type { ComponentType } from "react";

import type { ProjectPageProps, Role } from "../api/types";
import { lazyPage } from "./lazyPage";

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
    Page: lazyPage(() => import("../overview/OverviewPage")),
  },
  {
    path: "annotate",
    title: "Annotate",
    role: "annotator",
    Page: lazyPage(() => import("../annotate/AnnotatePage")),
  },
  {
    path: "read",
    title: "Read",
    role: "annotator",
    Page: lazyPage(() => import("../reading/ReadingPage")),
  },
  {
    path: "corpus",
    title: "Corpus",
    role: "annotator",
    Page: lazyPage(() => import("../corpus/CorpusPage")),
  },
  {
    path: "documents",
    title: "Documents",
    role: "reviewer",
    Page: lazyPage(() => import("../documents/DocumentsPage")),
  },
  {
    path: "labels",
    title: "Labels",
    role: "annotator",
    Page: lazyPage(() => import("../labels/LabelsPage")),
  },
  {
    path: "guidelines",
    title: "Guidelines",
    role: "annotator",
    Page: lazyPage(() => import("../guidelines/GuidelinesPage")),
  },
  {
    path: "model",
    title: "Model",
    role: "reviewer",
    Page: lazyPage(() => import("../model/ModelPage")),
  },
  {
    path: "members",
    title: "Members",
    role: "reviewer",
    Page: lazyPage(() => import("../members/MembersPage")),
  },
  {
    path: "export",
    title: "Export",
    role: "reviewer",
    Page: lazyPage(() => import("../export/ExportPage")),
  },
  {
    path: "settings",
    title: "Settings",
    role: "lead",
    Page: lazyPage(() => import("../settings/SettingsPage")),
  },
];
