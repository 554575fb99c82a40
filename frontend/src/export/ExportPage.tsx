import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { projectKey } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Api, ProjectPageProps } from "../api/types";
import { Button, buttonClass } from "../components/Button";
import { Card } from "../components/Card";
import { Figure } from "../components/Figure";
import { Loaded } from "../components/Loaded";
import { Notice } from "../components/Notice";
import { Checkbox, Choice } from "../components/Options";
import { Page } from "../components/Page";
import { isUnderWay, useJobs } from "../jobs/useJobs";
import { counted, formatCount } from "../text/numbers";
import { PastReveals, Withheld } from "./Withheld";

const CONTENTS = [
  {
    value: "final",
    label: "Final labels",
    hint: "One result for each unit: the annotators’ majority or sole answer. Ties are marked as disputed.",
  },
  {
    value: "annotators",
    label: "Every annotator’s labels",
    hint: "Each person’s answers apart, under their name, with their flags and comments.",
  },
];

const FORMATS = [
  {
    value: "exchange",
    label: "Exchange format (.jsonl)",
    hint: "Whole documents with their units and metadata. For scripts, and for importing again.",
  },
  {
    value: "csv",
    label: "Table (.csv)",
    hint: "A row for each unit or answer. For Excel, R or SPSS.",
  },
];

export default function ExportPage({ project }: ProjectPageProps) {
  const query = useQuery({
    queryKey: projectKey(project.id, "export"),
    queryFn: () =>
      unwrap(api.GET("/api/projects/{project_id}/export/summary", inProject(project.id))),
    staleTime: 0,
    // An earlier visit's summary may not know of the auto-codes, and would offer a file without them.
    gcTime: 0,
  });
  return (
    <Page narrow title="Export" intro="Download the text with its labels, at any time.">
      <Loaded query={query}>
        {(summary) => (
          <>
            <dl className="card figures">
              <Figure name="Units" value={formatCount(summary.units)} />
              <Figure name="Units answered" value={formatCount(summary.answered)} />
              {summary.partial > 0 && (
                <Figure name="Units partly answered" value={formatCount(summary.partial)} />
              )}
              {summary.auto_coded > 0 && (
                <Figure name="Units auto-coded" value={formatCount(summary.auto_coded)} />
              )}
              <Figure name="Answers" value={formatCount(summary.answers)} />
              <Figure name="Units disputed" value={formatCount(summary.disputed)} />
            </dl>
            <CodesUnderWay projectId={project.id} />
            <Withheld projectId={project.id} units={summary.withheld} />
            <Download projectId={project.id} summary={summary} />
            <PastReveals reveals={summary.reveals} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function CodesUnderWay({ projectId }: { projectId: number }) {
  const jobs = useJobs(projectId).data?.jobs ?? [];
  const writing = jobs.some(
    (job) => ["auto_coding", "new_units"].includes(job.kind) && isUnderWay(job),
  );
  if (!writing) return null;
  return (
    <Notice tone="warning" title="Auto-codes are being written">
      A file that you download now will not hold them. This page shows them when they are ready.
    </Notice>
  );
}

function Download({ projectId, summary }: { projectId: number; summary: Api["ExportSummary"] }) {
  const [labels, setLabels] = useState("final");
  const [format, setFormat] = useState("exchange");
  const [answeredOnly, setAnsweredOnly] = useState(false);
  const [codesWanted, setCodesWanted] = useState(true);
  const search = new URLSearchParams({ labels, format, answered_only: String(answeredOnly) });
  const withCodes = codesWanted && labels === "final" && summary.auto_coded > 0;
  if (withCodes) search.set("auto_codes", "true");
  const labelled = summary.answered + summary.partial + (withCodes ? summary.auto_coded : 0);
  const empty = (answeredOnly ? labelled : summary.units) === 0;
  return (
    <Card title="What to download">
      <Choice legend="Labels" options={CONTENTS} value={labels} onChange={setLabels} />
      {summary.auto_coded > 0 && labels === "final" && (
        <Checkbox
          label={`Include the auto-codes of ${counted(summary.auto_coded, "unit")}`}
          hint="Where nobody has answered. Each is marked as a model’s, with its score."
          checked={codesWanted}
          onChange={setCodesWanted}
        />
      )}
      <Choice legend="Format" options={FORMATS} value={format} onChange={setFormat} />
      <Checkbox
        label={format === "csv" ? "Answered units only" : "Answered documents only"}
        hint={
          (format === "csv"
            ? "Leaves out the rows of units that nobody has answered or skipped."
            : "Leaves out the documents in which no unit is answered.") +
          (withCodes ? " An auto-code counts as an answer here." : "")
        }
        checked={answeredOnly}
        onChange={setAnsweredOnly}
      />
      {summary.partial > 0 && (
        <p className="muted small">
          A partly answered unit has only been checked or labelled in bulk. The file lists what was
          accepted and rejected there, apart from the labels of complete answers.
        </p>
      )}
      {summary.auto_coded > 0 && !withCodes && (
        <Notice tone="warning" title="This file will not hold the auto-codes">
          {labels === "final"
            ? `${counted(summary.auto_coded, "unit")} will lack the labels that the model gave.`
            : "They are nobody’s answers, so they go only with the final labels."}
        </Notice>
      )}
      {labelled === 0 && (
        <Notice
          tone="warning"
          title={summary.units ? "No unit has been answered yet" : "There are no documents yet"}
        >
          {empty
            ? "The file would be empty."
            : "The file will hold the text without labels. Suggestions and skips do not count as answers."}
        </Notice>
      )}
      <div>
        {empty ? (
          <Button variant="primary" disabled>
            Download
          </Button>
        ) : (
          <a
            download
            className={buttonClass({ variant: "primary" })}
            href={`/api/projects/${projectId}/export?${search.toString()}`}
          >
            Download
          </a>
        )}
      </div>
    </Card>
  );
}
