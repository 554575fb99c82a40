import type { ReactNode } from "react";
import { Link } from "wouter";

import type { ComparedUnit, Project, Schema } from "../api/types";
import { projectPath } from "../projects/addresses";
import { SideBySide } from "./SideBySide";
import { UnitPassage } from "./UnitPassage";

interface ComparedUnitsProps<Unit> {
  project: Project;
  schema: Schema;
  units: Unit[];
  /** More for each unit's first line. */
  beside?: (unit: Unit) => ReactNode;
  under?: (unit: Unit) => ReactNode;
}

/** For reviewers: each unit leads on to its document and to its resolution. */
export function ComparedUnits<Unit extends ComparedUnit>(props: ComparedUnitsProps<Unit>) {
  const { project, schema, units, beside, under } = props;
  return (
    <ul className="compared-units plain-list" aria-label="Units">
      {units.map((unit) => (
        <li key={unit.id} className="stack tight">
          <div className="row small">
            <Link
              className="truncated"
              href={projectPath(project.id, `read?document=${unit.document_id}&unit=${unit.id}`)}
            >
              <bdi>{unit.document}</bdi>
            </Link>
            <Link href={projectPath(project.id, `adjudication?unit=${unit.id}`)}>
              {unit.resolution ? "Change the resolution" : "Resolve"}
            </Link>
            {beside?.(unit)}
          </div>
          <UnitPassage unit={unit} />
          <SideBySide schema={schema} unit={unit} />
          {under?.(unit)}
        </li>
      ))}
    </ul>
  );
}
