import "./corpus.css";
import "./picker.css";

import { useState } from "react";
import { Link } from "wouter";

import { useSchema } from "../api/queries";
import type { Project, ProjectPageProps, Schema } from "../api/types";
import { Button, buttonClass } from "../components/Button";
import { Empty } from "../components/Empty";
import { ErrorState } from "../components/ErrorState";
import { Loaded } from "../components/Loaded";
import { Page } from "../components/Page";
import { Withheld } from "../export/Withheld";
import { projectPath } from "../projects/addresses";
import { hasRole } from "../projects/roles";
import { counted } from "../text/numbers";
import { useView } from "./address";
import { BulkEditsDialog } from "./BulkEditsDialog";
import { Filters } from "./Filters";
import { useSamples, useUnits } from "./requests";
import { Results } from "./Results";
import { SamplesDialog } from "./SamplesDialog";

export default function CorpusPage({ project }: ProjectPageProps) {
  const schema = useSchema(project.id);
  if (project.counts.units > 0) {
    return <Loaded query={schema}>{(data) => <Browser project={project} schema={data} />}</Loaded>;
  }
  const add = hasRole(project, "lead") && (
    <Link
      className={buttonClass({ variant: "primary" })}
      href={projectPath(project.id, "documents")}
    >
      Add documents
    </Link>
  );
  return (
    <Page title="Corpus">
      <Empty title="No documents yet" action={add}>
        Once there are some, their units can be searched and filtered here.
      </Empty>
    </Page>
  );
}

function introFor(project: Project): string {
  if (hasRole(project, "reviewer")) {
    return "You will not be asked to answer a unit whose answers you look at here.";
  }
  return project.may_browse
    ? "Every unit, with your own answers."
    : "The units that you have answered.";
}

function Browser({ project, schema }: { project: Project; schema: Schema }) {
  const view = useView();
  const query = useUnits(project.id, view);
  const worked = useSamples(project).data?.find(({ id }) => id === project.sample);
  const [open, setOpen] = useState<"samples" | "edits">();
  const close = () => setOpen(undefined);
  const ofDocument = query.data?.units.find(({ document_id }) => document_id === view.document);

  const actions = hasRole(project, "reviewer") && (
    <>
      {worked && (
        <Link className="corpus-sample truncated small" href={`?sample=${worked.id}`}>
          Working on <bdi>{worked.name}</bdi>: {counted(worked.size, "document")}
        </Link>
      )}
      <Button onClick={() => setOpen("samples")}>Samples</Button>
      <Button onClick={() => setOpen("edits")}>Bulk edits</Button>
    </>
  );
  return (
    <Page title="Corpus" intro={introFor(project)} actions={actions}>
      <Withheld projectId={project.id} units={query.data?.withheld ?? 0} />
      <Filters {...{ project, schema, view }} documentName={ofDocument?.document} />
      {query.data && <ErrorState error={query.error} onRetry={query.refetch} />}
      <Loaded query={query}>
        {(page) => <Results {...{ project, schema, view, page }} stale={query.isPlaceholderData} />}
      </Loaded>
      {open === "samples" && <SamplesDialog project={project} onClose={close} />}
      {open === "edits" && <BulkEditsDialog project={project} schema={schema} onClose={close} />}
    </Page>
  );
}
