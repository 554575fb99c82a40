import { useMutation } from "@tanstack/react-query";
import { useRef, useState } from "react";

import { refreshProject } from "../api/cache";
import { Button } from "../components/Button";
import { ErrorState } from "../components/ErrorState";
import { ProgressBar } from "../components/ProgressBar";
import { formatShare } from "../text/numbers";
import { type ChosenFile, dropped, picked } from "./chosenFiles";
import { MOST_MEGABYTES, upload } from "./upload";

export function DropZone({ projectId, prominent }: { projectId: number; prominent: boolean }) {
  const picker = useRef<HTMLInputElement>(null);
  const [hovered, setHovered] = useState(false);
  const [sent, setSent] = useState(0);
  const send = useMutation({
    mutationFn: async (chosen: ChosenFile[] | Promise<ChosenFile[]>) =>
      upload(projectId, await chosen, setSent),
    onSuccess: () => refreshProject(projectId, "imports"),
    onSettled: () => setSent(0),
  });

  function pick(wholeFolder: boolean) {
    if (!picker.current) return;
    picker.current.webkitdirectory = wholeFolder;
    picker.current.click();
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
          if (!send.isPending) send.mutate(dropped(event.dataTransfer));
        }}
      >
        {send.isPending ? (
          <div className="drop-progress stack tight">
            <p>{sent < 1 ? `Uploading… ${formatShare(sent)}` : "Storing the files…"}</p>
            <ProgressBar label="Upload" value={sent} />
          </div>
        ) : (
          <div>
            <strong>Drop files or a folder here to add documents</strong>
            <p className="muted small">
              Text, Word, PDF, web pages, Excel, CSV, JSON, another annotation tool’s export, or a
              zip file of these, up to {MOST_MEGABYTES} MB at once. You see a preview first.
            </p>
          </div>
        )}
        <div className="row">
          <Button
            variant={prominent ? "primary" : "plain"}
            busy={send.isPending}
            onClick={() => pick(false)}
          >
            Choose files
          </Button>
          <Button disabled={send.isPending} onClick={() => pick(true)}>
            Choose a folder
          </Button>
        </div>
        {/* Without a list of types: the server has it, and says what to do with any other. */}
        <input
          ref={picker}
          type="file"
          hidden
          multiple
          onChange={(event) => {
            if (event.target.files?.length) send.mutate(picked(event.target.files));
            // Otherwise choosing the same file again, after mending it, would do nothing.
            event.target.value = "";
          }}
        />
      </div>
      <ErrorState error={send.error} />
    </>
  );
}
