import { useMutation } from "@tanstack/react-query";

import type { Project } from "../api/types";
import { Button } from "../components/Button";
import { ErrorState } from "../components/ErrorState";
import { TextArea } from "../components/Field";
import { Form } from "../components/Form";
import { submitOnControlEnter } from "../components/submitOnControlEnter";
import { useStoredState } from "../components/useStoredState";
import { discussionRequests } from "./requests";

interface ReasonBoxProps {
  project: Project;
  caseId: number;
  saved: string;
  open: boolean;
}

export function ReasonBox({ project, caseId, saved, open }: ReasonBoxProps) {
  const key = `movestep.reason.${project.id}.${project.member ?? ""}.${caseId}`;
  const [draft, setDraft] = useStoredState<string | null>(key, null);
  const save = useMutation({
    mutationFn: (text: string) => discussionRequests(project.id).giveReason(caseId, text),
    // More may have been typed while it was on its way.
    onSuccess: (_, text) => setDraft((now) => (now === text ? null : now)),
  });
  // An outcome must not take the box from someone who is writing in it.
  if (!open && draft === null) return null;
  const changed = draft !== null && draft.trim() !== saved;
  return (
    <Form className="stack tight" onSubmit={() => changed && save.mutate(draft)}>
      <div className="inline-form">
        <TextArea
          label="Your reason"
          placeholder="Why does the label apply here, or not? Ctrl Enter shares it."
          rows={1}
          maxLength={2000}
          value={draft ?? saved}
          onChange={({ target }) => setDraft(() => target.value)}
          onKeyDown={submitOnControlEnter}
        />
        <Button
          type="submit"
          variant={changed ? "primary" : "plain"}
          busy={save.isPending || !changed}
        >
          {saved && !changed ? "Shared" : "Share"}
        </Button>
      </div>
      <ErrorState error={save.error} />
    </Form>
  );
}
