import "./documents.css";

import { useRoute } from "wouter";

import type { ProjectPageProps } from "../api/types";
import { Empty } from "../components/Empty";
import { Page } from "../components/Page";
import { ImportHistory, Imports } from "../imports/Imports";
import { hasRole } from "../projects/roles";
import { SetupTrail } from "../setup/SetupTrail";
import { DocumentList } from "./DocumentList";
import { DocumentReader } from "./DocumentReader";

export default function DocumentsPage({ project }: ProjectPageProps) {
  const [, opened] = useRoute("/projects/:id/documents/:document");
  if (opened) return <DocumentReader projectId={project.id} documentId={Number(opened.document)} />;

  const leads = hasRole(project, "lead");
  const filled = project.counts.documents > 0;
  return (
    <Page
      title="Documents"
      intro="Each document is split into units. A unit is what one answer is about."
    >
      <SetupTrail project={project} page="documents" />
      {leads && <Imports project={project} />}
      {filled && <DocumentList project={project} />}
      {!filled && !leads && <Empty title="No documents yet">The project’s lead adds them.</Empty>}
      {leads && <ImportHistory projectId={project.id} />}
    </Page>
  );
}
