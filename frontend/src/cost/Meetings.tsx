import { useState } from "react";

import type { Api } from "../api/types";
import { Button } from "../components/Button";
import { Card } from "../components/Card";
import { FormDialog } from "../components/FormDialog";
import { Loaded } from "../components/Loaded";
import { ACTIONS, numeric, Table } from "../components/Table";
import { listed } from "../text/lists";
import { counted } from "../text/numbers";
import { MeetingDialog } from "./MeetingDialog";
import { meetingRequests, useMeetings } from "./requests";

function dayOf({ held_on }: Api["Meeting"]): string {
  // Without a time it would be read as UTC, and be the day before in the Americas.
  return new Date(`${held_on}T00:00`).toLocaleDateString(undefined, { dateStyle: "medium" });
}

export function Meetings({ projectId }: { projectId: number }) {
  const query = useMeetings(projectId);
  const [adding, setAdding] = useState(false);
  const [doomed, setDoomed] = useState<Api["Meeting"]>();
  return (
    <Card
      title="Meetings"
      actions={
        <Button compact onClick={() => setAdding(true)}>
          Log a meeting
        </Button>
      }
    >
      <Loaded query={query}>
        {(meetings) =>
          meetings.length === 0 ? (
            <p className="muted">
              None yet. Log orientations and discussions, so that the hours you report are complete.
            </p>
          ) : (
            <Table
              label="Meetings"
              columns={["Day", "Round", "People", "Note", numeric("Minutes"), ACTIONS]}
            >
              {meetings.map((meeting) => (
                <tr key={meeting.id}>
                  <th scope="row">{dayOf(meeting)}</th>
                  <td>{meeting.round}</td>
                  <td>
                    <bdi>
                      {listed(
                        meeting.people.map(({ name }) => name),
                        4,
                      )}
                    </bdi>
                  </td>
                  <td>
                    <bdi>{meeting.note}</bdi>
                  </td>
                  <td className="number">{meeting.minutes}</td>
                  <td className="actions">
                    <Button
                      compact
                      variant="quiet"
                      aria-label={`Remove the meeting of ${dayOf(meeting)}`}
                      onClick={() => setDoomed(meeting)}
                    >
                      Remove
                    </Button>
                  </td>
                </tr>
              ))}
            </Table>
          )
        }
      </Loaded>
      {adding && <MeetingDialog projectId={projectId} onClose={() => setAdding(false)} />}
      {doomed && (
        <FormDialog
          danger
          title="Remove this meeting?"
          verb="Remove"
          action={() => meetingRequests(projectId).remove(doomed.id)}
          onClose={() => setDoomed(undefined)}
        >
          <p>
            {counted(doomed.minutes, "minute")} on {dayOf(doomed)} will no longer count in anyone’s
            hours.
          </p>
        </FormDialog>
      )}
    </Card>
  );
}
