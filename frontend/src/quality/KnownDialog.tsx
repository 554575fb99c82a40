import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import type { Api, Project, Schema } from "../api/types";
import { ComparedUnits } from "../comparing/ComparedUnits";
import { WithheldNotice } from "../comparing/WithheldNotice";
import { Button } from "../components/Button";
import { ErrorState } from "../components/ErrorState";
import { TextArea } from "../components/Field";
import { Form } from "../components/Form";
import { Loaded } from "../components/Loaded";
import { submitOnControlEnter } from "../components/submitOnControlEnter";
import { PAGE_SIZE, qualityRequests, useKnownUnits } from "./requests";
import { UnitsDialog } from "./UnitsDialog";

interface KnownDialogProps {
  project: Project;
  schema: Schema;
  use: Api["Use"];
  title: string;
  onClose: () => void;
}

export function KnownDialog({ project, schema, use, title, onClose }: KnownDialogProps) {
  const [offset, onTurn] = useState(0);
  const query = useKnownUnits(project.id, use, offset);
  const remove = useMutation({ mutationFn: qualityRequests(project.id).remove });
  if (offset > 0 && query.data && offset >= query.data.total) onTurn(offset - PAGE_SIZE);
  return (
    <UnitsDialog {...{ title, offset, onTurn, onClose }} total={query.data?.total}>
      <Loaded query={query}>
        {({ total, withheld, units }) => (
          <>
            <WithheldNotice projectId={project.id} units={withheld} />
            <p className="muted">
              {total
                ? "The resolution is the right answer. A unit that you remove keeps it, and no longer counts for or against anyone."
                : "There are no units to show."}
            </p>
            <ComparedUnits
              {...{ project, schema, units }}
              beside={({ id }) => (
                <Button
                  compact
                  variant="quiet"
                  busy={remove.isPending}
                  onClick={() => remove.mutate(id)}
                >
                  Remove
                </Button>
              )}
              under={(unit) => (
                <>
                  {remove.variables === unit.id && <ErrorState error={remove.error} />}
                  {use === "practice" && <Explanation projectId={project.id} unit={unit} />}
                </>
              )}
            />
          </>
        )}
      </Loaded>
    </UnitsDialog>
  );
}

function Explanation({ projectId, unit }: { projectId: number; unit: Api["KnownUnit"] }) {
  const [text, setText] = useState(unit.explanation);
  const save = useMutation({ mutationFn: () => qualityRequests(projectId).explain(unit.id, text) });
  const changed = text.trim() !== unit.explanation;
  const submit = () => {
    if (changed) save.mutate();
  };
  return (
    <Form className="stack tight" onSubmit={submit}>
      <TextArea
        label="Explanation"
        placeholder="Why this is the right answer. Shown after they have answered."
        rows={2}
        maxLength={2000}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={submitOnControlEnter}
        onBlur={submit}
      />
      <ErrorState error={save.error} onRetry={save.mutate} />
      <p className="muted small" role="status">
        {changed ? "It is saved when you leave the box." : save.isSuccess ? "Saved." : "\u00a0"}
      </p>
    </Form>
  );
}
