import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useLocation } from "wouter";

import type { Api, Project, Role } from "../api/types";
import { Badge } from "../components/Badge";
import { Button } from "../components/Button";
import { ErrorState } from "../components/ErrorState";
import { FormDialog } from "../components/FormDialog";
import { ACTIONS, Table } from "../components/Table";
import { hasRole } from "../projects/roles";
import { memberRequests } from "./requests";
import { RoleOptions } from "./RoleOptions";

type Change = Api["PatchedMemberChangeRequest"];

export function MemberTable({ project, members }: { project: Project; members: Api["Member"][] }) {
  const [, navigate] = useLocation();
  const leads = hasRole(project, "lead");
  const requests = memberRequests(project.id);
  const [leaving, setLeaving] = useState<Api["Member"]>();
  const [ownRole, setOwnRole] = useState<Role>();
  const change = useMutation({
    mutationFn: ({ id, ...body }: Change & { id: number }) => requests.change(id, body),
  });
  const ownId = project.member;

  return (
    <>
      <Table
        label="Members"
        columns={[
          "Name",
          "Role",
          "Codes (gets units)",
          "May add labels",
          ...(leads ? [ACTIONS] : []),
        ]}
      >
        {members
          .filter((member) => member.role)
          .map((member) => {
            const { id, name } = member;
            const pending = change.isPending && change.variables.id === id ? change.variables : {};
            const { role, codes, adds_labels } = { ...member, ...pending };
            return (
              <tr key={id}>
                <th scope="row">
                  <bdi>{name}</bdi> {id === ownId && <Badge>you</Badge>}
                </th>
                <td>
                  <select
                    className="input"
                    aria-label={`Role of ${name}`}
                    disabled={!leads}
                    value={role}
                    onChange={(event) => {
                      const chosen = event.target.value as Role;
                      if (id === ownId && chosen !== "lead") setOwnRole(chosen);
                      else change.mutate({ id, role: chosen });
                    }}
                  >
                    <RoleOptions />
                  </select>
                </td>
                <td>
                  <input
                    type="checkbox"
                    aria-label={`${name} codes`}
                    disabled={!leads}
                    checked={codes}
                    onChange={(event) => change.mutate({ id, codes: event.target.checked })}
                  />
                </td>
                <td>
                  <input
                    type="checkbox"
                    aria-label={`${name} may add labels`}
                    disabled={!leads || role === "lead"}
                    checked={adds_labels || role === "lead"}
                    onChange={(event) => change.mutate({ id, adds_labels: event.target.checked })}
                  />
                </td>
                {leads && (
                  <td className="actions">
                    <Button
                      compact
                      variant="quiet"
                      aria-label={`Remove ${name}`}
                      onClick={() => setLeaving(member)}
                    >
                      Remove
                    </Button>
                  </td>
                )}
              </tr>
            );
          })}
      </Table>
      {!project.developing && (
        <p className="muted small">
          For now only leads can add labels, since the settings say that the labels are no longer
          being developed.
        </p>
      )}
      <ErrorState error={change.error} />
      {leaving && (
        <FormDialog
          danger
          title={`Remove ${leaving.name} from the project?`}
          verb="Remove"
          action={async () => {
            await requests.remove(leaving.id);
            if (leaving.id === ownId) navigate("/");
          }}
          onClose={() => setLeaving(undefined)}
        >
          <p>
            Their access ends at once, and their unanswered units go to the others. Their answers
            stay.
          </p>
        </FormDialog>
      )}
      {ownRole && ownId !== null && (
        <FormDialog
          title="Stop leading this project?"
          verb={`Become ${ownRole}`}
          action={() => requests.change(ownId, { role: ownRole })}
          onClose={() => setOwnRole(undefined)}
        >
          <p>Only another lead or an admin can make you a lead again.</p>
        </FormDialog>
      )}
    </>
  );
}
