import { Link, useLocation } from "wouter";

import type { Layer, Project, Schema } from "../api/types";
import { labelEntries } from "../comparing/labelEntries";
import { Card } from "../components/Card";
import { HueDot } from "../components/HueDot";
import { Loaded } from "../components/Loaded";
import { labelsOf } from "../corpus/labels";
import { Picker } from "../corpus/Picker";
import { inUse } from "../labels/kinds";
import { projectPath } from "../projects/addresses";
import { counted } from "../text/numbers";
import { discussionPath } from "./address";
import { useLayerAgreement } from "./requests";

interface StartProps {
  project: Project;
  schema: Schema;
}

export function StartCard({ project, schema }: StartProps) {
  const [, navigate] = useLocation();
  const intro = (
    <>
      The weakest labels, by{" "}
      <Link href={projectPath(project.id, "agreement?basis=double_coded")}>
        agreement on all double-coded units
      </Link>
      .
    </>
  );
  const anyLabel = (
    <Picker
      name="Any label"
      entries={labelEntries(schema)}
      value={undefined}
      onChange={(label?: number) => navigate(discussionPath(project.id, label))}
    />
  );
  return (
    <Card title="Start a discussion" intro={intro} actions={anyLabel}>
      {inUse(schema.layers).length === 0 && <p className="muted small">There are no labels yet.</p>}
      {inUse(schema.layers).map((layer) => (
        <WeakLabels key={layer.id} {...{ project, schema, layer }} />
      ))}
    </Card>
  );
}

function WeakLabels({ project, schema, layer }: StartProps & { layer: Layer }) {
  return (
    <div className="stack tight">
      {inUse(schema.layers).length > 1 && <h3 dir="auto">{layer.name}</h3>}
      <Loaded query={useLayerAgreement(project.id, layer.id)}>
        {({ discuss, labels, units }) => (
          <ul className="plain-list stack tight">
            {discuss
              .flatMap((id) => labels.find((label) => label.id === id) ?? [])
              .map(({ id, path, disagreements }) => (
                <li key={id} className="row">
                  <HueDot hue={labelsOf(schema).get(id)?.hue} />
                  <Link href={discussionPath(project.id, id)}>
                    <bdi>{path}</bdi>
                  </Link>
                  <span className="muted small">
                    people differ on {disagreements} of {counted(units, "compared unit")}
                  </span>
                </li>
              ))}
            {discuss.length === 0 && (
              <li className="muted small">
                {units ? "No label stands out as weak." : "No unit has two answers to compare yet."}
              </li>
            )}
          </ul>
        )}
      </Loaded>
    </div>
  );
}
