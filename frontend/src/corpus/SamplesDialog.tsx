import { useState } from "react";

import type { Api, Project } from "../api/types";
import { Badge } from "../components/Badge";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { Empty } from "../components/Empty";
import { FormDialog } from "../components/FormDialog";
import { Loaded } from "../components/Loaded";
import { hasRole } from "../projects/roles";
import { formatMoment } from "../text/dates";
import { counted } from "../text/numbers";
import { showView } from "./address";
import { DrawDialog } from "./DrawDialog";
import { corpusRequests, useSamples } from "./requests";
import { StrataTable } from "./StrataTable";
import { designInWords } from "./wording";
import { WorkOnDialog } from "./WorkOnDialog";

interface SamplesDialogProps {
  project: Project;
  onClose: () => void;
}

export function SamplesDialog({ project, onClose }: SamplesDialogProps) {
  const query = useSamples(project);
  const leads = hasRole(project, "lead");
  const [drawing, setDrawing] = useState(false);
  return (
    <Dialog wide title="Samples of documents" onClose={onClose}>
      <Loaded query={query}>
        {(samples) =>
          samples.length > 0 ? (
            <ul className="plain-list divided" aria-label="Samples">
              {samples.map((sample) => (
                <Sample key={sample.id} {...{ project, sample, onClose }} />
              ))}
            </ul>
          ) : (
            <Empty title="No samples yet">
              To code only a part of the corpus, {leads ? "draw" : "a lead draws"} documents at
              random, from all of them or from each value of a metadata field.
            </Empty>
          )
        }
      </Loaded>
      <div className="row end">
        <Button onClick={onClose}>Close</Button>
        {leads && (
          <Button variant="primary" onClick={() => setDrawing(true)}>
            Draw a sample…
          </Button>
        )}
      </div>
      {drawing && (
        <DrawDialog
          project={project}
          usualName={`Sample ${(query.data?.length ?? 0) + 1}`}
          onClose={() => setDrawing(false)}
        />
      )}
    </Dialog>
  );
}

function Sample(props: SamplesDialogProps & { sample: Api["DocumentSample"] }) {
  const { project, sample, onClose } = props;
  const [asking, setAsking] = useState<"work" | "stop" | "delete">();
  const close = () => setAsking(undefined);
  const current = project.sample === sample.id;

  function show() {
    showView({ sample: sample.id });
    onClose();
  }

  return (
    <li className="stack tight">
      <div className="row spread">
        <h3>
          <bdi>{sample.name}</bdi> {current && <Badge tone="info">Being worked on</Badge>}
        </h3>
        <div className="row">
          <Button compact variant="quiet" onClick={show}>
            Show units
          </Button>
          {hasRole(project, "lead") && (
            <>
              <Button compact onClick={() => setAsking(current ? "stop" : "work")}>
                {current ? "Work on the whole corpus…" : "Work on this sample…"}
              </Button>
              {!current && (
                <Button compact onClick={() => setAsking("delete")}>
                  Delete…
                </Button>
              )}
            </>
          )}
        </div>
      </div>
      <p className="muted small">
        {designInWords(sample)}. Drawn {formatMoment(sample.created_at)}.
        {!sample.strata && " Its strata are hidden while answers are withheld from you."}
      </p>
      {sample.field && sample.strata && (
        <details className="small">
          <summary>{counted(sample.strata.length, "stratum", "strata")}</summary>
          <StrataTable strata={sample.strata} />
        </details>
      )}
      {(asking === "work" || asking === "stop") && (
        <WorkOnDialog
          projectId={project.id}
          sample={asking === "work" ? sample : null}
          onClose={close}
        />
      )}
      {asking === "delete" && (
        <FormDialog
          danger
          title={`Delete “${sample.name}”?`}
          verb="Delete sample"
          action={() => corpusRequests(project.id).deleteSample(sample.id)}
          onClose={close}
        >
          <p>Its documents and their answers stay. The record of how it was drawn is lost.</p>
        </FormDialog>
      )}
    </li>
  );
}
