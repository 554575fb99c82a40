import "./labels.css";

import { useState } from "react";

import { useSchema } from "../api/queries";
import type { Layer, ProjectPageProps } from "../api/types";
import { Button } from "../components/Button";
import { Loaded } from "../components/Loaded";
import { Page } from "../components/Page";
import { hasRole } from "../projects/roles";
import { SetupTrail } from "../setup/SetupTrail";
import { AddLayerDialog } from "./AddLayerDialog";
import { DownloadCodebookDialog } from "./DownloadCodebookDialog";
import { ImportCodebookDialog } from "./ImportCodebookDialog";
import { inUse } from "./kinds";
import { LayerCard } from "./LayerCard";
import { LayerTabs } from "./LayerTabs";

export default function LabelsPage({ project, user }: ProjectPageProps) {
  const leads = hasRole(project, "lead");
  const schema = useSchema(project.id);
  const [dialog, setDialog] = useState<"layer" | "import" | "download">();
  const close = () => setDialog(undefined);
  const [chosen, choose] = useState<number>();

  const layers = schema.data?.layers ?? [];
  const firsts = ["labels", "spans"].map((kind) => layers.find((each) => each.kind === kind));
  const spare = firsts.find((each) => each && each.id !== chosen && isUntouchedSpans(each));
  const listed = leads ? layers.filter((each) => each !== spare) : inUse(layers);
  const layer = listed.find(({ id }) => id === chosen) ?? inUse(layers)[0] ?? layers[0];

  return (
    <Page
      title="Labels"
      intro="A move is a broad label, and its steps are finer ones. A step implies its move."
      actions={
        layer && (
          <>
            {leads && <Button onClick={() => setDialog("import")}>Import a codebook</Button>}
            {layers.some(({ labels }) => labels.length > 0) && (
              <Button onClick={() => setDialog("download")}>Download</Button>
            )}
            {leads && <Button onClick={() => setDialog("layer")}>Add a layer</Button>}
          </>
        )
      }
    >
      <SetupTrail project={project} page="labels" />
      <Loaded query={schema}>
        {({ first_answered }) =>
          layer && (
            <>
              {listed.length > 1 && <LayerTabs layers={listed} shown={layer} onShow={choose} />}
              <LayerCard
                key={layer.id}
                {...{ project, user, layer }}
                firstAnswered={first_answered}
                removable={!firsts.includes(layer)}
              />
            </>
          )
        }
      </Loaded>
      {leads && spare && (
        <p>
          <Button variant="quiet" onClick={() => choose(spare.id)}>
            Also mark spans, such as names or skills…
          </Button>
        </p>
      )}
      {dialog === "import" && layer && (
        <ImportCodebookDialog
          projectId={project.id}
          layers={layers}
          shown={layer}
          onClose={close}
        />
      )}
      {dialog === "download" && <DownloadCodebookDialog projectId={project.id} onClose={close} />}
      {dialog === "layer" && (
        <AddLayerDialog projectId={project.id} spare={spare} onAdded={choose} onClose={close} />
      )}
    </Page>
  );
}

/** Every project is made with a spans layer, and most never use it. */
function isUntouchedSpans({ kind, name, labels }: Layer): boolean {
  return kind === "spans" && name === "Spans" && labels.length === 0;
}
