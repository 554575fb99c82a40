import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { projectKey } from "../api/cache";
import { api, unwrap } from "../api/client";
import { Button, buttonClass } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { ImportNotes } from "../imports/ImportNotes";
import { Loaded } from "../components/Loaded";
import { Choice, type Option } from "../components/Options";

type Format = "xlsx" | "csv" | "json" | "qdc";

const FORMATS: Option<Format>[] = [
  { value: "xlsx", label: "Excel workbook", hint: "A row for each label, to read or to edit." },
  { value: "csv", label: "CSV", hint: "The same table as plain text." },
  { value: "json", label: "JSON", hint: "Everything, for another Movestep or for a script." },
  { value: "qdc", label: "REFI-QDA codebook", hint: "For NVivo, MAXQDA or ATLAS.ti." },
];

export function DownloadCodebookDialog(props: { projectId: number; onClose: () => void }) {
  const { projectId, onClose } = props;
  const [format, setFormat] = useState<Format>("xlsx");
  const losses = useQuery({
    queryKey: projectKey(projectId, "codebook", format),
    queryFn: () =>
      unwrap(
        api.GET("/api/projects/{project_id}/codebook/losses", {
          params: { path: { project_id: projectId }, query: { format } },
        }),
      ),
    gcTime: 0,
  });
  return (
    <Dialog title="Download the codebook" onClose={onClose}>
      <Choice legend="Format" options={FORMATS} value={format} onChange={setFormat} />
      <Loaded query={losses}>{(notes) => <ImportNotes notes={notes} />}</Loaded>
      <div className="row end">
        <Button onClick={onClose}>Close</Button>
        {!losses.error && (
          <a
            download
            className={buttonClass({ variant: "primary" })}
            href={`/api/projects/${projectId}/codebook?format=${format}`}
          >
            Download
          </a>
        )}
      </div>
    </Dialog>
  );
}
