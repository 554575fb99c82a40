import type { Api } from "../api/types";
import { FormDialog } from "../components/FormDialog";
import { counted } from "../text/numbers";
import { corpusRequests } from "./requests";

interface WorkOnDialogProps {
  projectId: number;
  /** Null for the whole corpus. */
  sample: Api["DocumentSample"] | null;
  onClose: () => void;
}

export function WorkOnDialog({ projectId, sample, onClose }: WorkOnDialogProps) {
  return (
    <FormDialog
      title={sample ? `Work on “${sample.name}”?` : "Work on the whole corpus?"}
      verb={sample ? "Work on this sample" : "Work on the whole corpus"}
      action={() => corpusRequests(projectId).workOn(sample?.id ?? null)}
      onClose={onClose}
    >
      <ul className="bullets">
        {sample ? (
          <>
            <li>Batches will come from its {counted(sample.size, "document")}.</li>
            <li>
              The reference sample, a fifth of each batch, is still drawn from the whole corpus, so
              that the figures describe all of it.
            </li>
            <li>The queue ends when the sample is done.</li>
          </>
        ) : (
          <li>Batches will come from all documents again.</li>
        )}
        <li>Every answer stays, and you can change this at any time.</li>
      </ul>
    </FormDialog>
  );
}
