import { useState } from "react";

import type { Api, Project } from "../api/types";
import { Badge } from "../components/Badge";
import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { FormDialog } from "../components/FormDialog";
import { Choice } from "../components/Options";
import { fold } from "../text/fold";
import { memberRequests } from "./requests";

type Member = Api["Member"];

/** Imported annotators and former members. */
export function OtherAnnotators({ project, rows }: { project: Project; rows: Member[] }) {
  const [linking, setLinking] = useState<Member>();
  const others = rows.filter((row) => !row.role);
  const members = rows.filter((row) => row.role);
  if (others.length === 0) return null;
  return (
    <Card
      title="Other annotators"
      intro="Their answers count, but they have no access. If one of them is a member, say so before that member codes: otherwise one person counts as two."
    >
      <ul className="plain-list divided">
        {others.map((other) => (
          <li key={other.id} className="row spread">
            <span>
              <bdi>{other.name}</bdi>{" "}
              <Badge>{other.username === null ? "imported" : "former member"}</Badge>
            </span>
            {other.username === null && project.role === "lead" && !project.synthetic && (
              <Button compact onClick={() => setLinking(other)}>
                This is a member…
              </Button>
            )}
          </li>
        ))}
      </ul>
      {linking && (
        <LinkDialog
          projectId={project.id}
          imported={linking}
          members={members}
          onClose={() => setLinking(undefined)}
        />
      )}
    </Card>
  );
}

interface LinkDialogProps {
  projectId: number;
  imported: Member;
  members: Member[];
  onClose: () => void;
}

function LinkDialog({ projectId, imported, members, onClose }: LinkDialogProps) {
  const namesake = members.find(({ username }) => fold(username ?? "") === fold(imported.name));
  const [chosen, setChosen] = useState(String((namesake ?? members[0])?.id));
  return (
    <FormDialog
      title={`Who is “${imported.name}”?`}
      verb="Make them this member’s answers"
      action={() => memberRequests(projectId).link(Number(chosen), imported.id)}
      onClose={onClose}
    >
      <Choice
        legend="Member"
        options={members.map(({ id, name }) => ({ value: String(id), label: name }))}
        value={chosen}
        onChange={setChosen}
      />
      <p>That member is not asked these units again. This cannot be undone.</p>
    </FormDialog>
  );
}
