import { useState } from "react";

import { refreshProject } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Api } from "../api/types";
import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { FormDialog } from "../components/FormDialog";
import { Notice } from "../components/Notice";
import { numeric, Table } from "../components/Table";
import { formatMoment } from "../text/dates";
import { counted, formatCount } from "../text/numbers";

export function Withheld({ projectId, units }: { projectId: number; units: number }) {
  const [asking, setAsking] = useState(false);
  if (units === 0) return null;

  async function reveal() {
    const body = { confirm: true };
    await unwrap(api.POST("/api/projects/{project_id}/reveal", { ...inProject(projectId), body }));
    await refreshProject(projectId);
  }

  return (
    <>
      <Notice
        tone="warning"
        title={`The answers to ${counted(units, "unit")} are withheld from you`}
        action={<Button onClick={() => setAsking(true)}>Reveal…</Button>}
      >
        You may still be asked to answer them, and seeing a colleague’s answer first would inflate
        agreement. Lists and exports mark those units as withheld.
      </Notice>
      {asking && (
        <FormDialog
          danger
          title={`Reveal the answers to ${counted(units, "unit")}?`}
          verb="Reveal"
          action={reveal}
          onClose={() => setAsking(false)}
        >
          <ul className="bullets">
            <li>Your lists, exports and agreement figures will include them.</li>
            <li>They leave your queue for good, so you cannot be their second annotator.</li>
            <li>The project records that you did this. It cannot be undone.</li>
          </ul>
        </FormDialog>
      )}
    </>
  );
}

export function PastReveals({ reveals }: { reveals: Api["RevealRecord"][] }) {
  if (reveals.length === 0) return null;
  return (
    <Card title="Past reveals">
      <Table label="Past reveals" columns={["Who", "When", numeric("Units")]}>
        {reveals.map(({ user, at, units }) => (
          <tr key={at}>
            <th scope="row">
              <bdi>{user}</bdi>
            </th>
            <td className="muted">{formatMoment(at)}</td>
            <td className="number">{formatCount(units)}</td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}
