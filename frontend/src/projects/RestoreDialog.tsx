import { useState } from "react";

import { postForm } from "../api/postForm";
import type { Api } from "../api/types";
import { Field } from "../components/Field";
import { FormDialog } from "../components/FormDialog";
import { ProgressBar } from "../components/ProgressBar";
import { MOST_MEGABYTES } from "../imports/upload";
import { formatShare } from "../text/numbers";

interface RestoreDialogProps {
  onStarted: (restore: Api["Restore"]) => void;
  onClose: () => void;
}

export function RestoreDialog({ onStarted, onClose }: RestoreDialogProps) {
  const [file, setFile] = useState<File>();
  const [sent, setSent] = useState<number>();

  async function restore() {
    if (!file) return;
    if (file.size > MOST_MEGABYTES * 2 ** 20) {
      throw new Error(
        `This archive is over ${MOST_MEGABYTES} MB. Restore it on the server, with “movestep import”.`,
      );
    }
    const form = new FormData();
    form.append("file", file);
    setSent(0);
    try {
      onStarted(await postForm<Api["Restore"]>("/api/restores", form, setSent));
    } finally {
      setSent(undefined);
    }
  }

  return (
    <FormDialog title="Restore a project" verb="Restore" action={restore} onClose={onClose}>
      <p>
        This makes a new project, with you as its lead, from an archive that was saved on a
        project’s Export page. No existing project changes.
      </p>
      <Field
        label="Archive"
        hint={`A .movestep file of up to ${MOST_MEGABYTES} MB.`}
        type="file"
        accept=".movestep"
        required
        onChange={(event) => setFile(event.target.files?.[0])}
      />
      {sent !== undefined && (
        <div className="stack tight">
          <ProgressBar label="Upload" value={sent} />
          <p className="muted small">
            {sent < 1 ? `Uploading… ${formatShare(sent)}` : "Checking the archive…"}
          </p>
        </div>
      )}
    </FormDialog>
  );
}
