import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { refreshProject } from "../api/cache";
import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { ErrorState } from "../components/ErrorState";
import { Loading } from "../components/Loading";
import { Notice } from "../components/Notice";
import { DiscardButton } from "./DiscardButton";
import { EncodingCheck } from "./Encoding";
import { PreviewContents } from "./PreviewContents";
import { ReadingOptions } from "./ReadingOptions";
import { type Import, type ImportOptions, importRequests } from "./requests";

interface ImportDraftProps {
  projectId: number;
  source: Import;
  name: string;
}

/** An upload that has not been imported, or has failed: how it is read can still be corrected. */
export function ImportDraft({ projectId, source, name }: ImportDraftProps) {
  const requests = importRequests(projectId, source.id);
  const [options, setOptions] = useState(source.options);
  // Outside the project's key, since reading the files again after each of its jobs is costly.
  const preview = useQuery({
    queryKey: ["preview", source.id],
    queryFn: requests.preview,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  // One after the other, so that the server ends up with the options that were chosen last.
  const scope = { id: `import-${source.id}` };
  const change = useMutation({
    scope,
    mutationFn: requests.change,
    onSuccess: () => Promise.all([preview.refetch(), refreshProject(projectId, "imports")]),
  });
  const start = useMutation({
    scope,
    mutationFn: () => {
      const annotator = options.annotator?.trim() || undefined;
      return requests.change({ ...options, annotator }).then(requests.start);
    },
    onSuccess: () => refreshProject(projectId, "imports"),
  });

  function choose(changes: ImportOptions) {
    setOptions({ ...options, ...changes });
    // The annotator's name is typed letter by letter, so it is sent when its field is left.
    if (!("annotator" in changes)) change.mutate(changes);
  }

  const failure = source.job?.error;
  const unreadable = preview.data?.error;
  return (
    <Card title={name} intro="Check how it is read. Nothing is added until you import it.">
      {failure && (
        <Notice tone="error" title="The import failed, and nothing was added">
          {failure}
        </Notice>
      )}
      <ErrorState error={start.error ?? change.error ?? preview.error} />
      {preview.isPending && <Loading>Reading the files…</Loading>}
      {preview.data && <EncodingCheck preview={preview.data} options={options} onChange={choose} />}
      {preview.data && (
        <div className="import-preview">
          <ReadingOptions
            preview={preview.data}
            options={options}
            onChange={choose}
            onNamed={(annotator) => change.mutate({ annotator })}
          />
          <div className="stack" aria-busy={change.isPending}>
            {unreadable && unreadable !== failure && (
              <Notice tone="error" title="This cannot be imported as it is">
                {unreadable}
              </Notice>
            )}
            <PreviewContents preview={preview.data} />
          </div>
        </div>
      )}
      <div className="row import-actions">
        <DiscardButton projectId={projectId} importId={source.id} />
        <Button
          variant="primary"
          disabled={preview.isPending || Boolean(unreadable)}
          busy={start.isPending}
          onClick={() => start.mutate()}
        >
          {failure ? "Try again" : "Import"}
        </Button>
      </div>
    </Card>
  );
}
