import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { queryClient } from "../api/cache";
import { api, unwrap } from "../api/client";
import type { Api, User } from "../api/types";
import { Badge } from "../components/Badge";
import { Button } from "../components/Button";
import { CopyField } from "../components/CopyField";
import { Dialog } from "../components/Dialog";
import { ErrorState } from "../components/ErrorState";
import { FormDialog } from "../components/FormDialog";
import { Loaded } from "../components/Loaded";
import { Page } from "../components/Page";
import { ACTIONS, Table } from "../components/Table";
import { formatMoment } from "../text/dates";

const USERS_KEY = ["users"];

export default function UsersPage({ user: viewer }: { user: User }) {
  const users = useQuery({ queryKey: USERS_KEY, queryFn: () => unwrap(api.GET("/api/users")) });
  return (
    <Page
      narrow
      title="Users"
      intro="Everyone with an account here. New people join by an invitation from a project’s Members page. An admin manages users and leads every project."
    >
      <Loaded query={users}>
        {(rows) => (
          <div className="card">
            <Table label="Users" columns={["User", "Last signed in", "Admin", ACTIONS]}>
              {rows.map((user) => (
                <UserRow key={user.id} user={user} isViewer={user.id === viewer.id} />
              ))}
            </Table>
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function UserRow({ user, isViewer }: { user: User; isViewer: boolean }) {
  const params = { path: { user_id: user.id } };
  const [switchingOff, setSwitchingOff] = useState(false);

  async function changeUser(body: Api["PatchedUserChangeRequest"]) {
    await unwrap(api.PATCH("/api/users/{user_id}", { params, body }));
    await queryClient.invalidateQueries({ queryKey: USERS_KEY });
  }
  const change = useMutation({ mutationFn: changeUser });
  const resetLink = useMutation({
    mutationFn: () => unwrap(api.POST("/api/users/{user_id}/reset-link", { params })),
  });

  return (
    <tr>
      <th scope="row">
        <bdi>{user.username}</bdi> {isViewer && <Badge>you</Badge>}
        {!user.is_active && <Badge tone="warning">switched off</Badge>}
        <ErrorState error={change.error ?? resetLink.error} />
      </th>
      <td className="muted">{user.last_login ? formatMoment(user.last_login) : "never"}</td>
      <td>
        <input
          type="checkbox"
          aria-label={`${user.username} is an admin`}
          disabled={isViewer}
          checked={user.is_admin}
          onChange={(event) => change.mutate({ is_admin: event.target.checked })}
        />
      </td>
      <td className="actions">
        {user.is_active && (
          <Button compact variant="quiet" onClick={() => resetLink.mutate()}>
            Reset password
          </Button>
        )}
        {!isViewer && (
          <Button
            compact
            variant="quiet"
            onClick={() =>
              user.is_active ? setSwitchingOff(true) : change.mutate({ is_active: true })
            }
          >
            {user.is_active ? "Switch off" : "Switch on"}
          </Button>
        )}
        {switchingOff && (
          <FormDialog
            danger
            title={`Switch off ${user.username}?`}
            verb="Switch off"
            action={() => changeUser({ is_active: false })}
            onClose={() => setSwitchingOff(false)}
          >
            <p>
              They can no longer sign in, and they stop coding in every project. Their answers stay.
              You can switch the account on again.
            </p>
          </FormDialog>
        )}
        {resetLink.data && (
          <Dialog title={`New password for ${user.username}`} onClose={resetLink.reset}>
            <p>
              Send them this link, with which they choose a new password. It works once, until{" "}
              {formatMoment(resetLink.data.expires_at)}.
            </p>
            <CopyField label="Reset link" value={resetLink.data.url} />
            <div className="row end">
              <Button onClick={resetLink.reset}>Done</Button>
            </div>
          </Dialog>
        )}
      </td>
    </tr>
  );
}
