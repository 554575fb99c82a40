import "./quality.css";

import { useState } from "react";
import { Link } from "wouter";

import { useSchema } from "../api/queries";
import type { Api, Project, ProjectPageProps, Schema } from "../api/types";
import { WithheldNotice } from "../comparing/WithheldNotice";
import { buttonClass } from "../components/Button";
import { Card } from "../components/Card";
import { Empty } from "../components/Empty";
import { Select } from "../components/Field";
import { Loaded } from "../components/Loaded";
import { Notice } from "../components/Notice";
import { Page } from "../components/Page";
import { projectPath } from "../projects/addresses";
import { listed } from "../text/lists";
import { AnnotatorTable } from "./AnnotatorTable";
import { GoldLeft } from "./GoldLeft";
import { KnownCard } from "./KnownCard";
import { Newcomers } from "./Newcomers";
import { RecheckButton, RecheckDue } from "./Recheck";
import { type Against, type Person, useQuality } from "./requests";
import { ScoredDialog } from "./ScoredDialog";

export default function QualityPage({ project }: ProjectPageProps) {
  const [layer, onLayer] = useState<number>();
  const [schemaQuery, query] = [useSchema(project.id), useQuality(project.id, layer)];
  return (
    <Page
      title="Quality"
      intro="How each person’s answers compare with their colleagues’, and with answers known to be right."
      actions={query.data && <RecheckButton project={project} people={query.data.annotators} />}
    >
      <Loaded query={schemaQuery}>
        {(schema) => (
          <Loaded query={query}>
            {(quality) => <Report {...{ project, schema, quality, layer, onLayer }} />}
          </Loaded>
        )}
      </Loaded>
    </Page>
  );
}

interface ReportProps {
  project: Project;
  schema: Schema;
  quality: Api["Quality"];
  layer: number | undefined;
  onLayer: (id: number) => void;
}

function Report({ project, schema, quality, layer, onLayer }: ReportProps) {
  const [opened, setOpened] = useState<{ person: Person; against: Against }>();
  const people = quality.annotators.filter(({ codes, answered }) => codes || answered > 0);
  const layers = schema.layers.filter(({ labels }) => labels.length > 0);
  if (people.length === 0) {
    return (
      <Empty title="There are no annotators yet">
        A lead invites them on the{" "}
        <Link href={projectPath(project.id, "members")}>Members page</Link>.
      </Empty>
    );
  }
  const failed = people.flatMap(({ name, practice }) => (practice.status === "failed" ? name : []));
  const download = (
    <a
      download
      className={buttonClass({ compact: true })}
      href={`/api/projects/${project.id}/quality/table?layer=${quality.layer}`}
    >
      Download CSV
    </a>
  );
  return (
    <>
      <RecheckDue projectId={project.id} due={quality.recheck_due} />
      <WithheldNotice projectId={project.id} units={quality.withheld} />
      {failed.length > 0 && (
        <Notice tone="warning">
          <bdi>{listed(failed, 5)}</bdi> did not pass the practice set, and cannot work until a lead
          decides.
          {project.role === "lead" && " Give a new try or let them in under Practice set, below."}
        </Notice>
      )}
      <Card
        title="Annotators"
        intro="A score is how far their blind answers overlap with the right ones, with its 95% interval. Resolved units are mostly the hard ones, so expect less there."
        actions={download}
      >
        {layers.length > 1 && (
          <div className="row">
            <Select
              label="Layer for kappa and labels"
              value={layer ?? quality.layer}
              onChange={(event) => onLayer(Number(event.target.value))}
            >
              {layers.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </Select>
          </div>
        )}
        <AnnotatorTable
          projectId={project.id}
          people={people}
          layer={layers.find(({ id }) => id === quality.layer)}
          onOpen={(person, against) => setOpened({ person, against })}
        />
      </Card>
      {project.role === "lead" && (
        <div className="known-cards">
          <KnownCard {...{ project, schema, quality }} use="gold">
            <GoldLeft project={project} people={people} />
          </KnownCard>
          <KnownCard {...{ project, schema, quality }} use="practice">
            <Newcomers projectId={project.id} people={people} />
          </KnownCard>
        </div>
      )}
      {opened && (
        <ScoredDialog {...{ project, schema, ...opened }} onClose={() => setOpened(undefined)} />
      )}
    </>
  );
}
