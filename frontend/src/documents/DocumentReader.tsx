import { useQuery } from "@tanstack/react-query";
import { Fragment } from "react";
import { Link, useSearch } from "wouter";

import { projectKey } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Api } from "../api/types";
import { buttonClass } from "../components/Button";
import { Card } from "../components/Card";
import { Loaded } from "../components/Loaded";
import { Page } from "../components/Page";
import { projectPath } from "../projects/addresses";
import { counted } from "../text/numbers";
import { codePointSlicer } from "../text/offsets";

export function DocumentReader({
  projectId,
  documentId,
}: {
  projectId: number;
  documentId: number;
}) {
  const listPage = useSearch();
  const query = useQuery({
    queryKey: projectKey(projectId, "document", documentId),
    queryFn: () =>
      unwrap(
        api.GET(
          "/api/projects/{project_id}/documents/{document_id}",
          inProject(projectId, { document_id: documentId }),
        ),
      ),
  });
  return (
    <Page
      narrow
      title={query.data?.name || "Document"}
      intro={
        query.data &&
        `Split into ${counted(query.data.units.length, "unit")}, numbered and shaded here.`
      }
      actions={
        <Link href={projectPath(projectId, `documents?${listPage}`)} className={buttonClass()}>
          All documents
        </Link>
      }
    >
      <Loaded query={query}>
        {(document) => (
          <>
            <SplitText document={document} />
            <Metadata meta={document.meta} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function SplitText({ document: { text, units } }: { document: Api["Document"] }) {
  const slice = codePointSlicer(text);
  const inline: { number: number; from: number; start: number; end: number }[] = [];
  // Running text has room for one unit at each place, so those that overlap it are listed below.
  const overlapping: typeof inline = [];
  units.forEach(({ start, end }, index) => {
    const from = inline.at(-1)?.end ?? 0;
    (start < from ? overlapping : inline).push({ number: index + 1, from, start, end });
  });
  return (
    <>
      <article className="card reader" dir="auto">
        {inline.map(({ number, from, start, end }) => (
          <Fragment key={number}>
            {slice(from, start)}
            <mark data-number={number}>{slice(start, end)}</mark>
          </Fragment>
        ))}
        {slice(inline.at(-1)?.end ?? 0)}
      </article>
      {overlapping.length > 0 && (
        <Card title="Units that overlap those above">
          {overlapping.map(({ number, start, end }) => (
            <p key={number} className="reader" dir="auto">
              <mark data-number={number}>{slice(start, end)}</mark>
            </p>
          ))}
        </Card>
      )}
    </>
  );
}

function Metadata({ meta }: { meta: Record<string, unknown> }) {
  const entries = Object.entries(meta);
  if (entries.length === 0) return null;
  return (
    <Card title="Metadata">
      <dl className="metadata small">
        {entries.map(([key, value]) => (
          <Fragment key={key}>
            <dt className="muted" dir="auto">
              {key}
            </dt>
            <dd dir="auto">{typeof value === "string" ? value : JSON.stringify(value)}</dd>
          </Fragment>
        ))}
      </dl>
    </Card>
  );
}
