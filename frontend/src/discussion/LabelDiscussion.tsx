import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "wouter";

import type { Api, Project, Schema } from "../api/types";
import { Button } from "../components/Button";
import { Empty } from "../components/Empty";
import { ErrorState } from "../components/ErrorState";
import { Loaded } from "../components/Loaded";
import { Page } from "../components/Page";
import { labelsOf, type PlacedLabel } from "../corpus/labels";
import { NOTES } from "../labels/notes";
import { hasRole } from "../projects/roles";
import { counted, formatCount } from "../text/numbers";
import { discussionPath } from "./address";
import { CaseCard } from "./CaseCard";
import { discussionRequests, useDiscussion } from "./requests";
import { SecondLooks } from "./SecondLooks";

const HANDFUL = 5;

interface InProject {
  project: Project;
  schema: Schema;
}

export function LabelDiscussion({ project, schema, id }: InProject & { id: number }) {
  const query = useDiscussion(project.id, id);
  // A label that has been merged answers as its successor.
  const label = labelsOf(schema).get(query.data?.label ?? id);
  return (
    <Page
      title={label ? `Discussion: ${label.path}` : "Discussion"}
      actions={<Link href={discussionPath(project.id)}>All discussions</Link>}
    >
      {label && <Definition label={label} />}
      {query.data && <ErrorState error={query.error} onRetry={query.refetch} />}
      <Loaded query={query}>
        {(discussion) => label && <Cases {...{ project, schema, label, discussion }} />}
      </Loaded>
      {label && hasRole(project, "reviewer") && (
        <SecondLooks {...{ project, schema }} label={label.id} />
      )}
    </Page>
  );
}

function Definition({ label }: { label: PlacedLabel }) {
  const written = NOTES.filter(({ field }) => label[field]);
  if (written.length === 0) return <p className="muted">This label has no definition yet.</p>;
  return (
    <dl className="discussed-label">
      {written.map(({ field, title }) => (
        <div key={field}>
          <dt className="muted small">{title}</dt>
          <dd dir="auto">{label[field]}</dd>
        </div>
      ))}
    </dl>
  );
}

function Cases(props: InProject & { label: PlacedLabel; discussion: Api["Discussion"] }) {
  const { discussion, ...shared } = props;
  const { cases, more } = discussion;
  // A case that gets its outcome keeps its place, or the page would jump under everyone's eyes.
  const [earlier] = useState(
    () => new Set(cases.filter(({ outcome }) => outcome !== "open").map(({ id }) => id)),
  );
  // Numbered as drawn, so that a number does not depend on when someone opened the page.
  const drawn = cases.toSorted((a, b) => a.id - b.id);
  const inOrder = drawn.toSorted((a, b) => +earlier.has(a.id) - +earlier.has(b.id));
  const count = Math.min(HANDFUL, more ?? 0);
  const draw = useMutation({
    mutationFn: () => discussionRequests(props.project.id).draw(discussion.label, count),
  });
  const drawButton = count > 0 && (
    <Button
      variant={cases.length ? "plain" : "primary"}
      busy={draw.isPending}
      onClick={() => draw.mutate()}
    >
      Draw {counted(count, cases.length ? "more case" : "case")} at random
    </Button>
  );
  const left =
    more === null
      ? "A reviewer draws the cases. You see none on a unit that you may still be asked to answer."
      : more > 0
        ? `${counted(more, "disagreement")} left to draw.`
        : "No disagreement is left to draw. Units that are resolved, or that someone has still to answer, are left out.";
  const open = cases.filter(({ outcome }) => outcome === "open").length;
  return (
    <>
      {cases.length === 0 ? (
        <div className="card">
          <Empty title="No cases yet" action={drawButton}>
            {left}
          </Empty>
        </div>
      ) : (
        <div className="row spread">
          <p>
            <strong>
              {formatCount(open)} of {counted(cases.length, "case")} open.
            </strong>{" "}
            {more !== null && <span className="muted small">{left}</span>}
          </p>
          {drawButton}
        </div>
      )}
      <ErrorState error={draw.error} />
      {inOrder.map((item) => (
        <CaseCard key={item.id} {...shared} item={item} number={drawn.indexOf(item) + 1} />
      ))}
    </>
  );
}
