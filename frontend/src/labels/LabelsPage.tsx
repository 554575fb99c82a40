import "./labels.css";

import { useState } from "react";

import { useSchema } from "../api/queries";
import type { ProjectPageProps } from "../api/types";
import { Button } from "../components/Button";
import { Loaded } from "../components/Loaded";
import { Page } from "../components/Page";
import { SetupTrail } from "../setup/SetupTrail";
import { LayerCard } from "./LayerCard";

export default function LabelsPage({ project, user }: ProjectPageProps) {
  const [addingSpans, setAddingSpans] = useState(false);
  return (
    <Page
      title="Labels"
      intro="A move is a broad label, and its steps are finer ones. A step implies its move."
    >
      <SetupTrail project={project} page="labels" />
      <Loaded query={useSchema(project.id)}>
        {({ layers, first_answered }) =>
          layers.map((layer) =>
            layer.kind === "spans" && !layer.labels.length && !addingSpans ? (
              project.role === "lead" && (
                <p key={layer.id}>
                  <Button variant="quiet" onClick={() => setAddingSpans(true)}>
                    Also mark spans, such as names or skills…
                  </Button>
                </p>
              )
            ) : (
              <LayerCard
                key={layer.id}
                project={project}
                user={user}
                layer={layer}
                firstAnswered={first_answered}
              />
            ),
          )
        }
      </Loaded>
    </Page>
  );
}
