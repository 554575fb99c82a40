import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import type { FormProps } from "../annotate/form";
import { Passage } from "../annotate/Passage";
import { randomId } from "../annotate/saving/outbox";
import type { Assignment, Reply } from "../annotate/task";
import { UnitForm } from "../annotate/UnitForm";
import { projectKey } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Schema } from "../api/types";
import { ErrorState } from "../components/ErrorState";
import { Loaded } from "../components/Loaded";
import { Loading } from "../components/Loading";
import { Feedback, Introduction, Result } from "./screens";

const LET_IN_POLL_MS = 5000;

interface PracticeProps extends Pick<FormProps, "project" | "user" | "layers" | "drafts"> {
  schema: Schema;
  onDone: () => void;
}

/** Unlike the queue, it waits for each answer to be saved, since the feedback comes from there. */
export default function Practice({ schema, onDone, ...form }: PracticeProps) {
  const { project } = form;
  const [showing, show] = useState<"introduction" | "unit" | "feedback">("introduction");
  const query = useQuery({
    queryKey: projectKey(project.id, "practice"),
    queryFn: () => unwrap(api.POST("/api/projects/{project_id}/practice", inProject(project.id))),
    refetchInterval: ({ state }) => state.data?.status === "failed" && LET_IN_POLL_MS,
    gcTime: 0,
  });
  const save = useMutation({
    mutationFn: async (given: Reply & { id: string; assignment: number }) => {
      const member = project.member ?? undefined;
      const body = { ...given, member, schema_version: schema.version, hold: 0 };
      const request = { ...inProject(project.id), body };
      try {
        await unwrap(api.POST("/api/projects/{project_id}/annotations", request));
      } finally {
        await query.refetch();
      }
    },
    onSuccess: () => show("feedback"),
  });

  function unitForm(task: Assignment, place: string) {
    const around: FormProps["around"] = (unit) => (
      <>
        <p className="desk-status small muted">{save.isPending ? "Checking…" : place}</p>
        {save.isError && (
          <ErrorState error={save.error} onRetry={() => save.mutate(save.variables)} />
        )}
        <Passage assignment={task}>{unit}</Passage>
      </>
    );
    const onReply = (reply: Reply) => {
      if (!save.isPending) save.mutate({ ...reply, id: randomId(), assignment: task.id });
    };
    return (
      <UnitForm
        {...{ ...form, task, around, onReply }}
        earlier={undefined}
        lately={[]}
        commands={[]}
        onNext={() => undefined}
        onBack={undefined}
      />
    );
  }

  return (
    <Loaded query={query}>
      {(practice) => {
        const { last, next, done, total } = practice;
        // A new try begins with the introduction again.
        const goOn = () => show(next ? "unit" : "introduction");
        if (save.isPending && save.variables.assignment !== next?.id)
          return <Loading>Checking…</Loading>;
        if (showing === "feedback" && last) {
          return <Feedback {...{ schema, practice, last }} onNext={goOn} />;
        }
        if (!next) return <Result practice={practice} onDone={onDone} />;
        if (showing === "introduction")
          return <Introduction {...{ project, practice }} onNext={goOn} />;
        return unitForm(next, `Practice: unit ${done + 1} of ${total}`);
      }}
    </Loaded>
  );
}
