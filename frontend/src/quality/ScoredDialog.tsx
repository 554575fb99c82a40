import { useState } from "react";

import type { Project, Schema } from "../api/types";
import { ComparedUnits } from "../comparing/ComparedUnits";
import { Badge } from "../components/Badge";
import { Loaded } from "../components/Loaded";
import { counted, formatShare } from "../text/numbers";
import { type Against, type Person, useScoredUnits } from "./requests";
import { UnitsDialog } from "./UnitsDialog";

const TITLES: Record<Against, string> = {
  gold: "gold units",
  practice: "practice units",
  resolutions: "resolved units",
  recheck: "rechecked units",
};

interface ScoredDialogProps {
  project: Project;
  schema: Schema;
  person: Person;
  against: Against;
  onClose: () => void;
}

export function ScoredDialog({ project, schema, person, against, onClose }: ScoredDialogProps) {
  const [offset, onTurn] = useState(0);
  const query = useScoredUnits(project.id, person.id, against, offset);
  return (
    <UnitsDialog
      {...{ offset, onTurn, onClose }}
      title={`${person.name}: ${TITLES[against]}`}
      total={query.data?.total}
    >
      <Loaded query={query}>
        {({ total, units }) => (
          <>
            <p className="muted">
              {counted(total, "unit")}, the lowest score first. Each answer is shown as it was given
              blind, and scored against{" "}
              {against === "recheck" ? "the reviewer’s" : "the resolution"}.
            </p>
            <ComparedUnits
              {...{ project, schema, units }}
              beside={({ score }) => (
                <Badge tone={score === 1 ? "success" : "warning"}>Score {formatShare(score)}</Badge>
              )}
            />
          </>
        )}
      </Loaded>
    </UnitsDialog>
  );
}
