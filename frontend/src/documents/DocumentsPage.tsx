import "./documents.css";

import { useRoute } from "wouter";

import type { ProjectPageProps } from "../api/types";
import { Empty } from "../components/Empty";
import { Page } from "../components/Page";
import { ImportHistory, Imports } from "../imports/Imports";
import { useImports } from "../imports/requests";
import { hasRole } from "../projects/roles";
import { SetupTrail } from "../setup/SetupTrail";
import { DocumentList } from "./DocumentList";
import { DocumentReader } from "./DocumentReader";

export default function DocumentsPage({ project }: ProjectPageProps) {
  const [, opened] = useRoute("/projects/:id/documents/:document");
  const leads = hasRole(project, "lead");
  const unconfirmed = useImports(project.id, leads).data?.some(({ job }) => !job);
  if (opened) return <DocumentReader projectId={project.id} documentId={Number(opened.document)} />;

  const filled = project.counts.documents > 0;
  return (
    <Page
      title="Documents"
      intro="Each document is split into units. A unit is what one answer is about."
    >
      <SetupTrail project={project} page="documents" unfinished={unconfirmed} />
      {leads && <Imports project={project} />}
      {filled && <DocumentList project={project} />}
      {!filled && !leads && <Empty title="No documents yet">The project’s lead adds them.</Empty>}
      {leads && <ImportHistory projectId={project.id} />}
    </Page>
  );
}
