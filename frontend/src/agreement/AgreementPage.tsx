import "../corpus/picker.css";
import "./agreement.css";

import { Link } from "wouter";

import { useSchema } from "../api/queries";
import type { Project, ProjectPageProps, Schema } from "../api/types";
import { WithheldNotice } from "../comparing/WithheldNotice";
import { Button, buttonClass } from "../components/Button";
import { Empty } from "../components/Empty";
import { Loaded } from "../components/Loaded";
import { Page } from "../components/Page";
import { inUse } from "../labels/kinds";
import { projectPath } from "../projects/addresses";
import { hasRole } from "../projects/roles";
import { changeView, isFiltered, UNFILTERED, useView } from "./address";
import { Dashboard } from "./Dashboard";
import { Filters, Measure } from "./Filters";
import { useAgreement } from "./requests";

export default function AgreementPage({ project }: ProjectPageProps) {
  return (
    <Page title="Agreement" actions={<Measure />}>
      <Loaded query={useSchema(project.id)}>
        {(schema) =>
          inUse(schema.layers).length > 0 ? (
            <Figures project={project} schema={schema} />
          ) : (
            <div className="card">
              <Empty title="There are no labels yet">
                Agreement appears once the project has{" "}
                <Link href={projectPath(project.id, "labels")}>labels</Link>, and two people have
                answered the same units.
              </Empty>
            </div>
          )
        }
      </Loaded>
    </Page>
  );
}

function Figures({ project, schema }: { project: Project; schema: Schema }) {
  const view = useView();
  const layer = inUse(schema.layers).find(({ id }) => id === view.layer)?.id;
  const query = useAgreement(project.id, { ...view, layer });
  return (
    <>
      <Filters project={project} schema={schema} updating={query.isPlaceholderData} />
      <Loaded query={query}>
        {(found) => (
          <div className="agreement stack" aria-busy={query.isPlaceholderData}>
            <WithheldNotice projectId={project.id} units={found.agreement.withheld} />
            {found.agreement.units > 0 ? (
              <Dashboard project={project} schema={schema} {...found} />
            ) : (
              <div className="card">
                {isFiltered(view) ? <NoneMatch /> : <NoneCompared project={project} />}
              </div>
            )}
          </div>
        )}
      </Loaded>
    </>
  );
}

function NoneMatch() {
  const clear = <Button onClick={() => changeView(UNFILTERED)}>Show all units</Button>;
  return (
    <Empty title="Nothing to compare with these filters" action={clear}>
      A unit counts only if at least two of its answers pass them.
    </Empty>
  );
}

function NoneCompared({ project }: { project: Project }) {
  const plan = hasRole(project, "lead") && (
    <Link className={buttonClass()} href={projectPath(project.id, "rounds")}>
      Set the overlap
    </Link>
  );
  return (
    <Empty title="Nothing to compare yet" action={plan}>
      Agreement appears once two people have answered the same units, without seeing each other’s
      answers.
    </Empty>
  );
}
