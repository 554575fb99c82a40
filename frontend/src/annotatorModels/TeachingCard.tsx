import { useState } from "react";

import type { Api, Project } from "../api/types";
import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { ErrorState } from "../components/ErrorState";
import { Select } from "../components/Field";
import { Form } from "../components/Form";
import { Choice, type Option } from "../components/Options";
import { hasRole } from "../projects/roles";
import { counted } from "../text/numbers";
import { useTeachingChange } from "./requests";
import { Trials } from "./Trials";
import { describeTeaching } from "./wording";

const WAYS: Option<Api["Teaching"]>[] = [
  {
    value: "final",
    label: "Final labels",
    hint: "A reviewer’s decision, or else the majority. This uses everyone’s work.",
  },
  { value: "annotator", label: "One annotator", hint: "Only that person’s answers." },
  {
    value: "hybrid",
    label: "Hybrid",
    hint: "For each label, the annotator whose model holds up best, as listed below.",
  },
];

interface TeachingCardProps {
  project: Project;
  teachers: Api["Teachers"];
  result: Api["ComparisonResult"] | null;
}

export function TeachingCard({ project, teachers, result }: TeachingCardProps) {
  return (
    <Card title="Whose labels to train on">
      <p role="status">{describeTeaching(teachers)}.</p>
      {result && <Trials result={result} teachers={teachers} />}
      {hasRole(project, "lead") && <TeachingForm {...{ project, teachers, result }} />}
    </Card>
  );
}

function TeachingForm({ project, teachers, result }: TeachingCardProps) {
  const [way, setWay] = useState<Api["Teaching"]>();
  const [person, setPerson] = useState<number>();
  const change = useTeachingChange(project.id);
  const teaching = way ?? teachers.teaching;
  const annotator =
    teaching === "annotator" ? (person ?? teachers.annotator ?? teachers.annotators[0]?.id) : null;
  const unchanged = teaching === teachers.teaching && annotator === teachers.annotator;
  return (
    <Form onSubmit={() => change.mutate({ teaching, annotator })}>
      <Choice
        legend="Train on"
        options={WAYS.filter(({ value }) => result ?? value !== "hybrid")}
        value={teaching}
        onChange={setWay}
      />
      {teaching === "annotator" && (
        <div className="row">
          <Select
            label="Annotator"
            value={annotator ?? ""}
            onChange={(event) => setPerson(Number(event.target.value))}
          >
            {teachers.annotators.map(({ id, name, answers }) => (
              <option key={id} value={id}>
                {name} ({counted(answers, "answer")})
              </option>
            ))}
          </Select>
        </div>
      )}
      <ErrorState error={change.error} />
      <div className="row">
        <Button type="submit" variant="primary" busy={unchanged || change.isPending}>
          {project.started_at ? "Save and retrain" : "Save"}
        </Button>
        <span className="muted small">No answer or final label is changed.</span>
      </div>
    </Form>
  );
}
