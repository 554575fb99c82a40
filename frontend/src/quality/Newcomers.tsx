import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { Button } from "../components/Button";
import { ErrorState } from "../components/ErrorState";
import { FormDialog } from "../components/FormDialog";
import { formatShare } from "../text/numbers";
import { PersonSelect } from "./PersonSelect";
import { PracticeBadge } from "./PracticeBadge";
import { type Person, qualityRequests } from "./requests";

/** Those whom the practice set keeps from their work, and what a lead can do about it. */
export function Newcomers({ projectId, people }: { projectId: number; people: Person[] }) {
  const { clear } = qualityRequests(projectId);
  const decide = useMutation({
    mutationFn: (what: [id: number, cleared: boolean]) => clear(...what),
  });
  const [asked, setAsked] = useState<number>();
  const withStatus = (status: string) =>
    people.filter(({ practice }) => practice.status === status);
  const waiting = [...withStatus("failed"), ...withStatus("due")];
  const working = people.filter((person) => person.codes && !waiting.includes(person));
  return (
    <>
      {waiting.length > 0 && (
        <ul className="newcomers plain-list divided" aria-label="Not yet let in">
          {waiting.map(({ id, name, practice }) => (
            <li key={id} className="row spread">
              <span>
                <bdi>{name}</bdi> <PracticeBadge practice={practice} />{" "}
                {practice.score !== null && (
                  <span className="muted small">{formatShare(practice.score)}</span>
                )}
              </span>
              <span className="row">
                {practice.status === "failed" && (
                  <Button
                    compact
                    aria-label={`New try for ${name}`}
                    busy={decide.isPending}
                    onClick={() => decide.mutate([id, false])}
                  >
                    New try
                  </Button>
                )}
                <Button
                  compact
                  aria-label={`Let in ${name}`}
                  busy={decide.isPending}
                  onClick={() => decide.mutate([id, true])}
                >
                  Let in
                </Button>
              </span>
            </li>
          ))}
        </ul>
      )}
      <ErrorState error={decide.error} />
      {working.length > 0 && (
        <div className="row">
          <Button compact onClick={() => setAsked(working[0]?.id)}>
            Ask someone to practise
          </Button>
        </div>
      )}
      {asked !== undefined && (
        <FormDialog
          title="Ask someone to practise"
          verb="Ask"
          action={() => clear(asked, false)}
          onClose={() => setAsked(undefined)}
        >
          <PersonSelect
            label="Annotator"
            hint="They get no other units until they pass, or you let them in."
            people={working}
            value={asked}
            onChange={setAsked}
          />
        </FormDialog>
      )}
    </>
  );
}
