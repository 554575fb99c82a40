import "./projects.css";

import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Link, useLocation } from "wouter";

import { setProject } from "../api/cache";
import { api, unwrap } from "../api/client";
import { useProjects, useSession } from "../api/queries";
import type { Project } from "../api/types";
import { Badge } from "../components/Badge";
import { Button } from "../components/Button";
import { Empty } from "../components/Empty";
import { ErrorState } from "../components/ErrorState";
import { Loaded } from "../components/Loaded";
import { Page } from "../components/Page";
import { counted } from "../text/numbers";
import { projectPath } from "./addresses";
import { NewProjectDialog } from "./NewProjectDialog";
import { Restores } from "./Restores";
import { roleName } from "./roles";

export default function ProjectsPage() {
  const [, navigate] = useLocation();
  const [creating, setCreating] = useState(false);
  const [restoring, setRestoring] = useState(false);
  const session = useSession().data;
  const mayCreate = session?.may_create_projects;
  const isAdmin = session?.user?.is_admin;
  const projects = useProjects();

  function open(project: Project) {
    setProject(project);
    navigate(projectPath(project.id));
  }
  const demo = useMutation({ mutationFn: () => unwrap(api.POST("/api/demo")), onSuccess: open });

  const actions = mayCreate && (
    <>
      {isAdmin && <Button onClick={() => setRestoring(true)}>Restore a project</Button>}
      <Button busy={demo.isPending} onClick={() => demo.mutate()}>
        Try a sample project
      </Button>
      <Button variant="primary" onClick={() => setCreating(true)}>
        New project
      </Button>
    </>
  );
  return (
    <Page title="Projects" actions={Boolean(projects.data?.length) && actions}>
      <ErrorState error={demo.error} />
      {isAdmin && (
        <Restores
          projects={projects.data ?? []}
          asking={restoring}
          onClose={() => setRestoring(false)}
        />
      )}
      <Loaded query={projects}>
        {(rows) =>
          rows.length === 0 ? (
            <div className="card">
              <Empty title="No projects yet" action={actions}>
                {mayCreate
                  ? "A project holds your documents, your labels and your team. To look around first, try the sample: invented job ads with simulated annotators."
                  : "Ask a project’s lead to add you, or to send you an invitation link."}
              </Empty>
            </div>
          ) : (
            <>
              <Tiles projects={rows.filter((project) => !project.archived)} />
              {rows.some((project) => project.archived) && (
                <details className="stack">
                  <summary>Archived projects</summary>
                  <Tiles projects={rows.filter((project) => project.archived)} />
                </details>
              )}
            </>
          )
        }
      </Loaded>
      {creating && <NewProjectDialog onCreated={open} onClose={() => setCreating(false)} />}
    </Page>
  );
}

function Tiles({ projects }: { projects: Project[] }) {
  return (
    <ul className="plain-list project-tiles">
      {projects.map((project) => (
        <ProjectTile key={project.id} project={project} />
      ))}
    </ul>
  );
}

function ProjectTile({ project }: { project: Project }) {
  const { units, labels, members } = project.counts;
  return (
    <li className="card stack tight">
      <h2 dir="auto">
        <Link href={projectPath(project.id)}>{project.name}</Link>
      </h2>
      {project.description && (
        <p className="project-description muted small" dir="auto">
          {project.description}
        </p>
      )}
      <p className="project-size small">
        {counted(units, "unit")} · {counted(labels, "label")} · {counted(members, "member")}
      </p>
      <div className="row">
        <Badge>{project.member === null ? "Admin" : roleName(project.role)}</Badge>
        {!project.started_at && <Badge tone="info">Not started</Badge>}
        {project.synthetic && <Badge tone="warning">Synthetic, model-labelled</Badge>}
      </div>
    </li>
  );
}
