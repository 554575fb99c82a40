import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { projectKey } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Role } from "../api/types";
import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { CopyField } from "../components/CopyField";
import { ErrorState } from "../components/ErrorState";
import { Field, Select } from "../components/Field";
import { Form } from "../components/Form";
import { Loaded } from "../components/Loaded";
import { Notice } from "../components/Notice";
import { ACTIONS, Table } from "../components/Table";
import { roleName, ROLES } from "../projects/roles";
import { formatMoment } from "../text/dates";
import { RoleOptions } from "./RoleOptions";

const PATH = "/api/projects/{project_id}/invitations";
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];

export function Invitations({ projectId }: { projectId: number }) {
  const [note, setNote] = useState("");
  const [role, setRole] = useState<Role>("annotator");
  const pending = useQuery({
    queryKey: projectKey(projectId, "invitations"),
    queryFn: () => unwrap(api.GET(PATH, inProject(projectId))),
  });
  const create = useMutation({
    mutationFn: () => unwrap(api.POST(PATH, { ...inProject(projectId), body: { role, note } })),
    onSuccess: () => {
      setNote("");
      return pending.refetch();
    },
  });
  const withdraw = useMutation({
    mutationFn: (id: number) =>
      unwrap(api.DELETE(`${PATH}/{invitation_id}`, inProject(projectId, { invitation_id: id }))),
    onSettled: () => pending.refetch(),
  });
  const fresh = pending.data?.some(({ id }) => id === create.data?.id) && create.data;

  return (
    <Card
      title="Invite someone"
      intro="Create a link and send it to them yourself. It lets one person join, within 14 days."
    >
      <div className="stack tight">
        <Form className="inline-form" onSubmit={create.mutate}>
          <Field
            label="For whom (optional)"
            maxLength={100}
            value={note}
            onChange={(event) => setNote(event.target.value)}
          />
          <Select
            label="Invite as"
            value={role}
            onChange={(event) => setRole(event.target.value as Role)}
          >
            <RoleOptions />
          </Select>
          <Button type="submit" busy={create.isPending}>
            Create link
          </Button>
        </Form>
        <p className="muted small">{ROLES.find(({ value }) => value === role)?.hint}</p>
      </div>
      <ErrorState error={create.error ?? withdraw.error} />
      {fresh && <CopyField key={fresh.id} label="Invitation link" value={fresh.url} />}
      {fresh && LOOPBACK.includes(new URL(fresh.url).hostname) && (
        <Notice>
          This link works only on this computer. To let in colleagues on a network that you trust,
          stop Movestep and start it again with this computer’s name or address in place of NAME,
          then make a new link:{" "}
          <code>MOVESTEP_URL=http://NAME:8000 make run ARGS=--host=0.0.0.0</code>
        </Notice>
      )}
      <Loaded query={pending}>
        {(rows) =>
          rows.length > 0 && (
            <Table
              label="Pending invitations"
              columns={["Pending invitation", "Role", "Valid until", ACTIONS]}
            >
              {rows.map((invitation) => (
                <tr key={invitation.id}>
                  <th scope="row">
                    <bdi>{invitation.note || "Anyone with the link"}</bdi>
                  </th>
                  <td>{roleName(invitation.role)}</td>
                  <td className="muted">{formatMoment(invitation.expires_at)}</td>
                  <td className="actions">
                    <Button
                      compact
                      variant="quiet"
                      busy={withdraw.isPending}
                      onClick={() => withdraw.mutate(invitation.id)}
                    >
                      Withdraw
                    </Button>
                  </td>
                </tr>
              ))}
            </Table>
          )
        }
      </Loaded>
    </Card>
  );
}
