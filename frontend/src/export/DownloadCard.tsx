import type { Api } from "../api/types";
import { Card } from "../components/Card";
import { Notice } from "../components/Notice";
import { counted } from "../text/numbers";
import { DownloadLink } from "./DownloadLink";
import { Losses } from "./Losses";
import { type Choices, isAlwaysAnsweredOnly, requestFor, searchOf } from "./request";

interface DownloadCardProps {
  projectId: number;
  summary: Api["ExportSummary"];
  choices: Choices;
}

export function DownloadCard({ projectId, summary, choices }: DownloadCardProps) {
  const request = requestFor(choices, summary);
  const final = request.labels === "final";
  const labelled =
    summary.answered + summary.partial + (request.auto_codes ? summary.auto_coded : 0);
  const answeredOnly = request.answered_only || isAlwaysAnsweredOnly(choices);
  const empty = (answeredOnly ? labelled : summary.units) === 0;
  return (
    <Card title="Your file">
      {summary.auto_coded > 0 && !request.auto_codes && (
        <Notice tone="warning" title="This file will not hold the auto-codes">
          {final
            ? `${counted(summary.auto_coded, "unit")} will lack the labels that the model gave.`
            : "They are nobody’s answers, so they go only with the final labels."}
        </Notice>
      )}
      {summary.auto_codes_withheld > 0 && final && choices.autoCodes && (
        <Notice
          tone="warning"
          title={`The auto-codes of ${counted(summary.auto_codes_withheld, "unit")} are withheld from you`}
        >
          You may still be asked to answer those units, and must do so without having seen a model’s
          labels. They are marked “withheld” in the file. To get them, finish the reference sample,
          or end it by lowering its size in Settings and answering what is in the queue.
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
      {!empty && <Losses projectId={projectId} request={request} />}
      <DownloadLink
        variant="primary"
        disabled={empty}
        href={`/api/projects/${projectId}/export?${searchOf(request)}`}
      >
        Download
      </DownloadLink>
    </Card>
  );
}
