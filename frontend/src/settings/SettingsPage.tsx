import "./settings.css";

import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { setProject } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import { ApiError } from "../api/errors";
import type { Api, ProjectPageProps } from "../api/types";
import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { ErrorState } from "../components/ErrorState";
import { Field, TextArea } from "../components/Field";
import { Form } from "../components/Form";
import { Checkbox, Choice } from "../components/Options";
import { Page } from "../components/Page";
import { FindingNotice } from "../model/finding";
import { CONTEXTS, GOALS, MODES, RECIPES, STRATEGIES } from "../projects/choices";

type Changes = Api["PatchedProjectSettingsRequest"];

/** Browsing would show what these hide. */
const NARROW: Api["Context"][] = ["none", "neighbours"];

const NUMBERS = [
  {
    key: "batch_size",
    label: "Batch size",
    hint: "How many units are answered before the model is retrained and picks the next ones.",
    min: 1,
    max: 1000,
  },
  {
    key: "overlap",
    label: "Overlap",
    hint: "How many people answer each unit. The reference sample gets two anyway, if two people code.",
    min: 1,
    max: 20,
  },
  {
    key: "reference_size",
    label: "Reference sample size",
    hint: "Random units, answered without suggestions, on which agreement and the model are measured. At most 15% of the corpus.",
    min: 0,
    max: 10_000,
  },
] as const;

export default function SettingsPage({ project, user }: ProjectPageProps) {
  const [changes, setChanges] = useState<Changes>({});
  const save = useMutation({
    mutationFn: (body: Changes) =>
      unwrap(api.PATCH("/api/projects/{project_id}", { ...inProject(project.id), body })),
    onSuccess: (saved, sent) => {
      setProject(saved);
      setChanges((current) => (current === sent ? {} : current));
    },
  });
  const settings = { ...project, ...changes };
  const changed = Object.keys(changes).length > 0;
  const problems = save.error instanceof ApiError ? save.error.problems : {};
  const set = (change: Changes) => setChanges({ ...changes, ...change });

  return (
    <Page narrow title="Settings">
      <FindingNotice project={project} />
      <Form onSubmit={() => save.mutate(changes)}>
        <Card title="Project">
          <Field
            label="Name"
            problem={problems.name}
            required
            maxLength={200}
            value={settings.name}
            onChange={(event) => set({ name: event.target.value })}
          />
          <TextArea
            label="Description"
            hint="Shown in the list of projects and on the overview."
            maxLength={10_000}
            value={settings.description}
            onChange={(event) => set({ description: event.target.value })}
          />
          <Choice
            legend="Goal"
            options={GOALS}
            value={settings.goal}
            onChange={(goal) => set({ goal })}
          />
          <Checkbox
            label="Archived"
            hint="Moves the project out of the way in the list. Nothing is deleted."
            checked={settings.archived}
            onChange={(archived) => set({ archived })}
          />
        </Card>
        <Card title="Annotating" intro="The same for everyone, so that answers can be compared.">
          <Choice
            legend="Mode"
            options={MODES}
            value={settings.mode}
            onChange={(mode) => set({ mode })}
          />
          <Choice
            legend="Context shown around a unit"
            options={CONTEXTS}
            value={settings.context}
            onChange={(context) =>
              set({ context, ...(NARROW.includes(context) && { browsing: false }) })
            }
          />
          <Checkbox
            label="Annotators may browse"
            hint="They can search the corpus and read whole documents, whatever the context. Reviewers and leads always can."
            checked={settings.browsing}
            onChange={(browsing) => set({ browsing })}
          />
          <Checkbox
            label="The labels are still being developed"
            hint="Members who have “May add labels” on the Members page can add one without leaving the unit."
            checked={settings.developing}
            onChange={(developing) => set({ developing })}
          />
        </Card>
        <Card title="Batches" intro="Changes apply to the units that are queued from now on.">
          <Choice
            legend="Strategy for choosing the next units"
            options={STRATEGIES}
            value={settings.strategy}
            onChange={(strategy) => set({ strategy })}
          />
          {NUMBERS.map(({ key, ...field }) => (
            <Field
              key={key}
              type="number"
              problem={problems[key]}
              required
              value={Number.isNaN(settings[key]) ? "" : settings[key]}
              onChange={(event) => set({ [key]: event.target.valueAsNumber })}
              {...field}
            />
          ))}
        </Card>
        <Card title="Model">
          <Choice
            legend="Recipe"
            options={RECIPES}
            value={settings.recipe}
            onChange={(recipe) => set({ recipe })}
          />
          <Field
            label="Embedding model"
            hint="Leave it empty for the default, which knows English. An admin can enter an ONNX model’s Hugging Face name, a folder on the server, or “off”."
            problem={problems.encoder}
            disabled={!user.is_admin}
            maxLength={500}
            value={settings.encoder}
            onChange={(event) => set({ encoder: event.target.value })}
          />
        </Card>
        <div className="save-bar stack tight">
          <ErrorState error={save.error} />
          <div className="row">
            <Button type="submit" variant="primary" busy={save.isPending || !changed}>
              Save settings
            </Button>
            <span className="muted small" role="status">
              {changed ? "Not saved yet." : save.isSuccess && "Saved."}
            </span>
          </div>
        </div>
      </Form>
    </Page>
  );
}
