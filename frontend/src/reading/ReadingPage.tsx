import "./reading.css";

import { useQuery } from "@tanstack/react-query";
import { Link, Redirect, useSearchParams } from "wouter";

import { projectKey } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import { useSchema } from "../api/queries";
import type { Project, ProjectPageProps } from "../api/types";
import { buttonClass } from "../components/Button";
import { Empty } from "../components/Empty";
import { Loaded } from "../components/Loaded";
import { projectPath } from "../projects/addresses";
import { Reading } from "./Reading";

export default function ReadingPage({ project, user }: ProjectPageProps) {
  const [search] = useSearchParams();
  const schema = useSchema(project.id);
  const [documentId = 0, unit = 0, after = 0] = ["document", "unit", "after"].map(
    (name) => Number.parseInt(search.get(name) ?? "") || 0,
  );
  if (!project.may_browse) {
    return (
      <div className="page">
        <Empty title="Reading mode is off">
          In this project, annotators see only the units that they are given.
        </Empty>
      </div>
    );
  }
  if (!documentId) return <NextDocument project={project} after={after} />;
  return (
    <Loaded query={schema}>
      {(loaded) => (
        <Reading
          key={documentId}
          {...{ project, user, documentId }}
          schema={loaded}
          firstUnit={unit}
        />
      )}
    </Loaded>
  );
}

function NextDocument({ project, after }: { project: Project; after: number }) {
  const next = useQuery({
    queryKey: projectKey(project.id, "next document", after),
    queryFn: () =>
      unwrap(
        api.GET("/api/projects/{project_id}/documents/next", {
          params: { ...inProject(project.id).params, query: { after } },
        }),
      ),
    gcTime: 0,
  });
  const corpus = (
    <Link className={buttonClass({ variant: "primary" })} href={projectPath(project.id, "corpus")}>
      Open the corpus
    </Link>
  );
  return (
    <Loaded query={next}>
      {({ id }) =>
        id ? (
          <Redirect replace to={projectPath(project.id, `read?document=${id}`)} />
        ) : (
          <div className="page">
            <Empty
              title={after ? "No other document needs you" : "No document needs you"}
              action={corpus}
            >
              {project.started_at && project.codes
                ? "Their units have been answered, or colleagues are at them."
                : "You can answer once the project has started and you are coding in it."}{" "}
              Any document can be opened from the corpus.
            </Empty>
          </div>
        )
      }
    </Loaded>
  );
}
