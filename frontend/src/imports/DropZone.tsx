import { useMutation } from "@tanstack/react-query";
import { useRef, useState } from "react";

import { refreshProject } from "../api/cache";
import { Button } from "../components/Button";
import { ErrorState } from "../components/ErrorState";
import { ProgressBar } from "../components/ProgressBar";
import { formatShare } from "../text/numbers";
import { MOST_MEGABYTES, SUFFIXES, upload } from "./upload";

export function DropZone({ projectId, prominent }: { projectId: number; prominent: boolean }) {
  const picker = useRef<HTMLInputElement>(null);
  const [hovered, setHovered] = useState(false);
  const [sent, setSent] = useState(0);
  const send = useMutation({
    mutationFn: ({ files, hasFolder }: { files: File[]; hasFolder: boolean }) => {
      if (hasFolder) throw new Error("That is a folder. Open it, and drop the files inside.");
      return upload(projectId, files, setSent);
    },
    onSuccess: () => refreshProject(projectId, "imports"),
    onSettled: () => setSent(0),
  });

  function take(files: FileList | null, hasFolder = false) {
    if (files?.length && !send.isPending) send.mutate({ files: [...files], hasFolder });
  }

  return (
    <>
      <div
        className="drop-zone"
        data-prominent={prominent}
        data-hovered={hovered}
        onDragOver={(event) => {
          event.preventDefault();
          setHovered(true);
        }}
        onDragLeave={() => setHovered(false)}
        onDrop={(event) => {
          event.preventDefault();
          setHovered(false);
          const { items, files } = event.dataTransfer;
          take(
            files,
            [...items].some((item) => item.webkitGetAsEntry()?.isDirectory),
          );
        }}
      >
        {send.isPending ? (
          <div className="drop-progress stack tight">
            <p>{sent < 1 ? `Uploading… ${formatShare(sent)}` : "Storing the files…"}</p>
            <ProgressBar label="Upload" value={sent} />
          </div>
        ) : (
          <div>
            <strong>Drop files here to add documents</strong>
            <p className="muted small">
              Text (.txt, .md), tables (.csv, .tsv) or JSON Lines (.jsonl, .json), up to{" "}
              {MOST_MEGABYTES} MB at once. You see a preview first.
            </p>
          </div>
        )}
        <Button
          variant={prominent ? "primary" : "plain"}
          busy={send.isPending}
          onClick={() => picker.current?.click()}
        >
          Choose files
        </Button>
        <input
          ref={picker}
          type="file"
          hidden
          multiple
          accept={SUFFIXES.join()}
          onChange={(event) => {
            take(event.target.files);
            // Otherwise choosing the same file again, after mending it, would do nothing.
            event.target.value = "";
          }}
        />
      </div>
      <ErrorState error={send.error} />
    </>
  );
}
