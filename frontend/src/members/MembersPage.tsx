import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { projectKey } from "../api/cache";
import type { Api, ProjectPageProps, Role } from "../api/types";
import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { ErrorState } from "../components/ErrorState";
import { Field } from "../components/Field";
import { FormDialog } from "../components/FormDialog";
import { Loaded } from "../components/Loaded";
import { Notice } from "../components/Notice";
import { Choice } from "../components/Options";
import { Page } from "../components/Page";
import { hasRole, ROLES } from "../projects/roles";
import { SetupTrail } from "../setup/SetupTrail";
import { Invitations } from "./Invitations";
import { MemberTable } from "./MemberTable";
import { OtherAnnotators } from "./OtherAnnotators";
import { memberRequests } from "./requests";

export default function MembersPage({ project, user }: ProjectPageProps) {
  const leads = hasRole(project, "lead");
  const requests = memberRequests(project.id);
  const [adding, setAdding] = useState(false);
  const members = useQuery({
    queryKey: projectKey(project.id, "members"),
    queryFn: requests.list,
  });
  const join = useMutation({
    mutationFn: () => requests.add({ username: user.username, role: "lead" }),
  });
  return (
    <Page
      narrow
      title="Members"
      intro="Those who code are given units to answer, and never see each other’s answers beforehand."
    >
      <SetupTrail project={project} page="members" />
      {project.member === null && (
        <Notice
          action={
            <Button busy={join.isPending} onClick={() => join.mutate()}>
              Join as lead
            </Button>
          }
        >
          You see this project as an admin. To annotate in it, join it.
        </Notice>
      )}
      <ErrorState error={join.error} />
      <Loaded query={members}>
        {(rows) => (
          <>
            <Card
              title="Team"
              actions={
                leads && (
                  <Button compact onClick={() => setAdding(true)}>
                    Add an existing user
                  </Button>
                )
              }
            >
              <MemberTable project={project} members={rows} />
            </Card>
            {leads && <Invitations projectId={project.id} />}
            <OtherAnnotators project={project} rows={rows} />
          </>
        )}
      </Loaded>
      {adding && <AddUserDialog add={requests.add} onClose={() => setAdding(false)} />}
    </Page>
  );
}

interface AddUserDialogProps {
  add: (member: Api["NewMemberRequest"]) => Promise<void>;
  onClose: () => void;
}

function AddUserDialog({ add, onClose }: AddUserDialogProps) {
  const [username, setUsername] = useState("");
  const [role, setRole] = useState<Role>("annotator");
  return (
    <FormDialog
      title="Add an existing user"
      verb="Add"
      action={() => add({ username, role })}
      onClose={onClose}
    >
      <Field
        label="User name"
        hint="The name with which they sign in here."
        required
        autoComplete="off"
        value={username}
        onChange={(event) => setUsername(event.target.value)}
      />
      <Choice legend="Role" options={ROLES} value={role} onChange={setRole} />
    </FormDialog>
  );
}
