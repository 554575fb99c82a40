import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";

import type { Api, Project, Schema } from "../api/types";
import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { ErrorState } from "../components/ErrorState";
import { Form } from "../components/Form";
import { NumberField } from "../rounds/NumberField";
import { counted } from "../text/numbers";
import { DrawKnownDialog } from "./DrawKnownDialog";
import { KnownDialog } from "./KnownDialog";
import { qualityRequests } from "./requests";

const USES = {
  gold: {
    title: "Gold units",
    intro:
      "Units with a known answer, mixed unseen into everyone’s work. Annotators are told that work is checked.",
    size: "gold_units",
    setting: { key: "gold_share", label: "Share of the work (%)", max: 50 },
  },
  practice: {
    title: "Practice set",
    intro:
      "A new annotator first answers up to 20 of these, sees the right answer after each, and must reach the pass mark.",
    size: "practice_units",
    setting: { key: "pass_mark", label: "Pass mark (%)", max: 100 },
  },
} as const;

interface KnownCardProps {
  project: Project;
  schema: Schema;
  quality: Api["Quality"];
  use: Api["Use"];
  /** Shown once the set has units. */
  children: ReactNode;
}

export function KnownCard({ project, schema, quality, use, children }: KnownCardProps) {
  const { title, intro, setting } = USES[use];
  const size = quality[USES[use].size];
  const [dialog, setDialog] = useState<"draw" | "list">();
  const [outcome, setOutcome] = useState("");
  const onClose = () => setDialog(undefined);
  function open(which: typeof dialog) {
    setOutcome("");
    setDialog(which);
  }
  return (
    <Card title={title} intro={intro}>
      <div className="row">
        <Button onClick={() => open("draw")}>{size ? "Draw more" : `Draw ${use} units`}</Button>
        {size > 0 && <Button onClick={() => open("list")}>Show the {counted(size, "unit")}</Button>}
        <span className="muted small" role="status">
          {outcome || (size === 0 && "None yet.")}
        </span>
      </div>
      {size > 0 && <Percentage project={project} setting={setting} />}
      {size > 0 && children}
      {dialog === "draw" && (
        <DrawKnownDialog
          {...{ use, onClose }}
          projectId={project.id}
          people={quality.annotators}
          onDrawn={setOutcome}
        />
      )}
      {dialog === "list" && <KnownDialog {...{ project, schema, use, title, onClose }} />}
    </Card>
  );
}

function Percentage(props: { project: Project; setting: (typeof USES)[Api["Use"]]["setting"] }) {
  const { project, setting } = props;
  const stored = Number((project[setting.key] * 100).toFixed(4));
  const [typed, setTyped] = useState<number>();
  const value = typed ?? stored;
  const save = useMutation({
    mutationFn: () => qualityRequests(project.id).configure({ [setting.key]: value / 100 }),
    onSuccess: () => setTyped(undefined),
  });
  return (
    <Form className="stack tight" onSubmit={save.mutate}>
      <div className="inline-form percentage">
        <NumberField
          label={setting.label}
          min={0}
          max={setting.max}
          step="any"
          value={value}
          onChange={setTyped}
        />
        <Button type="submit" busy={save.isPending || value === stored}>
          {save.isSuccess && value === stored ? "Saved" : "Save"}
        </Button>
      </div>
      <ErrorState error={save.error} />
    </Form>
  );
}
