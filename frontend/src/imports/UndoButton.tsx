import { useState } from "react";

import { refreshProject } from "../api/cache";
import { Button } from "../components/Button";
import { FormDialog } from "../components/FormDialog";
import { listed } from "../text/lists";
import { type Import, importRequests } from "./requests";
import { addedBy, nameOf } from "./wording";

export function UndoButton({ projectId, source }: { projectId: number; source: Import }) {
  const [asking, setAsking] = useState(false);
  if (!source.undoable || !source.summary) return null;
  const added = addedBy(source.summary);
  return (
    <>
      <Button compact onClick={() => setAsking(true)}>
        Undo…
      </Button>
      {asking && (
        <FormDialog
          danger
          title={`Undo the import of ${nameOf(source)}?`}
          verb="Undo import"
          action={async () => {
            await importRequests(projectId, source.id).discard();
            await refreshProject(projectId);
          }}
          onClose={() => setAsking(false)}
        >
          <p>
            {added.length
              ? `This removes ${listed(added)}.`
              : "This removes only its entry in the list."}{" "}
            {source.summary.new_labels.length > 0 && "The labels that it created stay. "}
            {source.summary.new_layers.length > 0 && "Its new layers stay. "}
            You can import the files again.
          </p>
        </FormDialog>
      )}
    </>
  );
}
