import "./guidelines.css";

import { useMutation } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useSearch } from "wouter";

import { useProject } from "../api/queries";
import type { Project, ProjectPageProps } from "../api/types";
import { idIn } from "../comparing/address";
import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { Empty } from "../components/Empty";
import { ErrorState } from "../components/ErrorState";
import { Loaded } from "../components/Loaded";
import { Page } from "../components/Page";
import { hasRole } from "../projects/roles";
import { Changes } from "./Changes";
import { Editor } from "./Editor";
import { History } from "./History";
import { markRead, useGuidelines } from "./requests";
import { useDraft } from "./useDraft";
import { VersionText } from "./VersionText";

export default function GuidelinesPage({ project, user }: ProjectPageProps) {
  const leads = hasRole(project, "lead");
  // Loaded again, since a lead may have saved a version while this tab was on another page.
  const current = useProject(project.id).data ?? project;
  const newest = useGuidelines(project.id, current.guideline_version);
  const [draft, setDraft] = useDraft(`movestep.guidelines.${user.id}.${project.id}`);
  const [edited, setEdited] = useState(false);
  const editing = leads && draft;

  const edit = leads && !draft && newest.data && (
    <Button
      variant="primary"
      // The editor had the focus, and is gone.
      autoFocus={edited}
      onClick={() => {
        setDraft({ text: newest.data.text, note: "", base_version: newest.data.version });
      }}
    >
      {newest.data.version > 0 ? "Edit" : "Write guidelines"}
    </Button>
  );
  return (
    <Page
      title="Guidelines"
      intro="How to answer in this project. Annotators see them beside each unit."
      actions={edit}
    >
      {editing ? (
        <Editor
          project={project}
          draft={draft}
          onChange={(next) => {
            setDraft(next);
            setEdited(true);
          }}
        />
      ) : (
        <Loaded query={newest}>
          {({ version }) =>
            version > 0 ? (
              <Reader key={version} project={project} newest={version} />
            ) : (
              <div className="card">
                <Empty title="No guidelines yet">
                  {leads
                    ? "Write down the rules that no single label’s definition holds, such as what to do when two labels fit."
                    : "The project’s lead writes them."}
                </Empty>
              </div>
            )
          }
        </Loaded>
      )}
    </Page>
  );
}

function Reader({ project, newest }: { project: Project; newest: number }) {
  const projectId = project.id;
  const [lastRead] = useState(project.guideline_read);
  const linked = idIn(useSearch(), "version") ?? newest;
  const [version, setVersion] = useState(Math.min(linked, newest));
  const [since, setSince] = useState<number>();
  const { mutate, error } = useMutation({ mutationFn: () => markRead(projectId, newest) });
  const news = lastRead > 0 && lastRead < newest;
  // Following a link to an earlier version is not reading the newest.
  const read = news || version === newest;
  useEffect(() => {
    if (read) mutate();
  }, [read, mutate]);

  const earlier = Array.from({ length: version - 1 }, (_, place) => version - 1 - place);
  const compare = earlier.length > 0 && (
    <select
      className="input"
      aria-label="Show"
      value={since ?? ""}
      onChange={(event) => setSince(Number(event.target.value) || undefined)}
    >
      <option value="">The text</option>
      {earlier.map((each) => (
        <option key={each} value={each}>
          Changes since version {each}
        </option>
      ))}
    </select>
  );
  return (
    <div className="guidelines">
      <div className="stack">
        <ErrorState error={error} onRetry={mutate} />
        {news && (
          <Card title="Since you last read them">
            <Changes projectId={projectId} since={lastRead} version={newest} />
          </Card>
        )}
        <Card
          title={`Version ${version}`}
          intro={version < newest && `No longer in force. The newest is version ${newest}.`}
          actions={compare}
        >
          {since ? (
            <Changes {...{ projectId, since, version }} />
          ) : (
            <VersionText projectId={projectId} version={version} />
          )}
        </Card>
      </div>
      <History
        {...{ projectId, newest }}
        shown={version}
        onShow={(chosen) => {
          setVersion(chosen);
          // Whoever is looking at changes goes on to this version's own.
          setSince(since && chosen > 1 ? chosen - 1 : undefined);
        }}
      />
    </div>
  );
}
