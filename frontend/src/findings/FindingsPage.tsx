import "../agreement/agreement.css";
import "./findings.css";

import { useState } from "react";

import { Chooser } from "../agreement/Chooser";
import type { Api, Project, ProjectPageProps } from "../api/types";
import { Loaded } from "../components/Loaded";
import { Page } from "../components/Page";
import { Analysis } from "../jobs/Analysis";
import { WorkerWarning } from "../jobs/WorkerWarning";
import { GroupsCard } from "./GroupsCard";
import { LayoutCards } from "./LayoutCards";
import { PrevalenceCard } from "./PrevalenceCard";
import { compute, type Scope, useFindings, useFindingsOf } from "./requests";
import { SampleNotices } from "./SampleNotices";

const EMPTY = {
  title: "No findings yet",
  text: "They are estimated for the whole corpus from the answers so far, and can be updated at any time.",
};

export default function FindingsPage({ project }: ProjectPageProps) {
  return (
    <Page title="Findings" intro="How common each label is in the corpus, and where it occurs.">
      <WorkerWarning projectId={project.id} />
      <Loaded query={useFindings(project.id)}>
        {(findings) => <Findings project={project} findings={findings} />}
      </Loaded>
    </Page>
  );
}

function Findings({ project, findings }: { project: Project; findings: Api["Findings"] }) {
  const [chosenLayer, chooseLayer] = useState<number>();
  const [chosenField, chooseField] = useState<string>();
  const { layers = [], compared_across: fields = [] } = findings.result ?? {};
  const layer = (layers.find(({ id }) => id === chosenLayer) ?? layers[0])?.id;
  const field = fields.find((each) => each === chosenField) ?? fields[0];
  return (
    <>
      <Analysis
        project={project}
        state={findings}
        run={() => compute(project.id)}
        verbs={["Compute the findings", "Update"]}
        empty={EMPTY}
      >
        {layers.length > 1 && (
          <Chooser
            label="Layer"
            options={layers.map(({ id, name }) => ({ value: id, label: name }))}
            value={layer}
            onChange={chooseLayer}
          />
        )}
      </Analysis>
      {layer !== undefined && (
        <Cards
          project={project}
          scope={{ layer, field }}
          computedAt={findings.finished_at}
          onField={chooseField}
        />
      )}
    </>
  );
}

interface CardsProps {
  project: Project;
  scope: Scope;
  computedAt: string | null;
  onField: (field: string) => void;
}

function Cards({ project, scope, computedAt, onField }: CardsProps) {
  const query = useFindingsOf(project.id, scope, computedAt);
  return (
    <Loaded query={query}>
      {({ result, field }) =>
        result && (
          <div className="findings stack" aria-busy={query.isPlaceholderData}>
            <SampleNotices project={project} result={result} />
            <PrevalenceCard projectId={project.id} result={result} />
            <GroupsCard projectId={project.id} {...{ result, field, onField }} />
            <LayoutCards result={result} />
          </div>
        )
      }
    </Loaded>
  );
}
