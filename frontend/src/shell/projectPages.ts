import type { ComponentType } from "react";

import type { ProjectPageProps, Role } from "../api/types";
import { lazyPage } from "./lazyPage";

export interface ProjectPage {
  /** The part of the address after the project's id. */
  path: string;
  title: string;
  /** Pages of one section share an entry in the top bar, and get a row of their own. */
  section?: string;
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
    section: "Corpus",
    role: "annotator",
    Page: lazyPage(() => import("../corpus/CorpusPage")),
  },
  {
    path: "documents",
    title: "Documents",
    section: "Corpus",
    role: "reviewer",
    Page: lazyPage(() => import("../documents/DocumentsPage")),
  },
  {
    path: "labels",
    title: "Labels",
    section: "Codebook",
    role: "annotator",
    Page: lazyPage(() => import("../labels/LabelsPage")),
  },
  {
    path: "guidelines",
    title: "Guidelines",
    section: "Codebook",
    role: "annotator",
    Page: lazyPage(() => import("../guidelines/GuidelinesPage")),
  },
  {
    path: "agreement",
    title: "Agreement",
    section: "Agreement",
    role: "reviewer",
    Page: lazyPage(() => import("../agreement/AgreementPage")),
  },
  {
    path: "discussion",
    title: "Discussion",
    section: "Agreement",
    role: "annotator",
    Page: lazyPage(() => import("../discussion/DiscussionPage")),
  },
  {
    path: "adjudication",
    title: "Adjudication",
    section: "Agreement",
    role: "reviewer",
    Page: lazyPage(() => import("../adjudication/AdjudicationPage")),
  },
  {
    path: "members",
    title: "Members",
    section: "Team",
    role: "reviewer",
    Page: lazyPage(() => import("../members/MembersPage")),
  },
  {
    path: "rounds",
    title: "Rounds",
    section: "Team",
    role: "reviewer",
    Page: lazyPage(() => import("../rounds/RoundsPage")),
  },
  {
    path: "quality",
    title: "Quality",
    section: "Team",
    role: "reviewer",
    Page: lazyPage(() => import("../quality/QualityPage")),
  },
  {
    path: "cost",
    title: "Cost",
    section: "Team",
    role: "reviewer",
    Page: lazyPage(() => import("../cost/CostPage")),
  },
  {
    path: "model",
    title: "Model",
    section: "Model",
    role: "reviewer",
    Page: lazyPage(() => import("../model/ModelPage")),
  },
  {
    path: "annotator-models",
    title: "Annotators’ models",
    section: "Model",
    role: "reviewer",
    Page: lazyPage(() => import("../annotatorModels/AnnotatorModelsPage")),
  },
  {
    path: "auto-coding",
    title: "Auto-coding",
    section: "Model",
    role: "reviewer",
    Page: lazyPage(() => import("../autocoding/AutoCodingPage")),
  },
  {
    path: "findings",
    title: "Findings",
    section: "Results",
    role: "reviewer",
    Page: lazyPage(() => import("../findings/FindingsPage")),
  },
  {
    path: "report",
    title: "Report",
    section: "Results",
    role: "reviewer",
    Page: lazyPage(() => import("../report/ReportPage")),
  },
  {
    path: "export",
    title: "Export",
    section: "Results",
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
