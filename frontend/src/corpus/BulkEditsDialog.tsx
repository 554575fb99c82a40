import { useState } from "react";

import type { Api, Project, Schema } from "../api/types";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { Empty } from "../components/Empty";
import { FormDialog } from "../components/FormDialog";
import { Loaded } from "../components/Loaded";
import { ACTIONS, numeric, Table } from "../components/Table";
import { hasRole } from "../projects/roles";
import { formatMoment } from "../text/dates";
import { counted, formatCount } from "../text/numbers";
import { showView } from "./address";
import { AnswerSummary } from "./AnswerSummary";
import { corpusRequests, useBulkEdits } from "./requests";

interface BulkEditsDialogProps {
  project: Project;
  schema: Schema;
  onClose: () => void;
}

const COLUMNS = ["Edit", "Who", "When", "Labels", numeric("Units"), ACTIONS];

export function BulkEditsDialog({ project, schema, onClose }: BulkEditsDialogProps) {
  const query = useBulkEdits(project);
  const [undoing, setUndoing] = useState<Api["BulkEdit"]>();

  function show(id: number) {
    showView({ bulk_edit: id });
    onClose();
  }

  const row = (edit: Api["BulkEdit"]) => (
    <tr key={edit.id}>
      <th scope="row">{edit.id}</th>
      <td>
        <bdi>{edit.own ? "You" : edit.name}</bdi>
      </td>
      <td className="muted">{formatMoment(edit.created_at)}</td>
      <td>
        {edit.answer ? (
          <AnswerSummary schema={schema} answer={edit.answer} />
        ) : (
          <span className="muted">Shown with its units</span>
        )}
      </td>
      <td className="number">{formatCount(edit.units)}</td>
      <td className="actions">
        {edit.undone_at ? (
          <span className="muted">Undone {formatMoment(edit.undone_at)}</span>
        ) : (
          <>
            <Button compact variant="quiet" onClick={() => show(edit.id)}>
              Show units
            </Button>{" "}
            {(edit.own || hasRole(project, "lead")) && (
              <Button compact onClick={() => setUndoing(edit)}>
                Undo…
              </Button>
            )}
          </>
        )}
      </td>
    </tr>
  );
  return (
    <Dialog wide title="Bulk edits" onClose={onClose}>
      <Loaded query={query}>
        {(edits) =>
          edits.length > 0 ? (
            <Table label="Bulk edits" columns={COLUMNS}>
              {edits.map(row)}
            </Table>
          ) : (
            <Empty title="No bulk edits yet">Select units in the list, and choose Label.</Empty>
          )
        }
      </Loaded>
      <div className="row end">
        <Button onClick={onClose}>Close</Button>
      </div>
      {undoing && (
        <FormDialog
          danger
          title={`Undo the labelling of ${counted(undoing.units, "unit")}?`}
          verb="Undo"
          action={() => corpusRequests(project.id).undo(undoing.id)}
          onClose={() => setUndoing(undefined)}
        >
          <p>Its answers are withdrawn, except those that their author has corrected since.</p>
        </FormDialog>
      )}
    </Dialog>
  );
}
