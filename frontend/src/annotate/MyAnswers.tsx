import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { type KeyboardEvent, useState } from "react";

import { projectKey } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Api, Project, Schema } from "../api/types";
import { Badge } from "../components/Badge";
import { Button } from "../components/Button";
import { Dialog } from "../components/Dialog";
import { ErrorState } from "../components/ErrorState";
import { Field, Select } from "../components/Field";
import { Loaded } from "../components/Loaded";
import { AnswerSummary } from "../corpus/AnswerSummary";
import { counted } from "../text/numbers";
import { CodePoints } from "../text/offsets";
import type { OwnAnswer } from "./task";

const PAGE_SIZE = 25;
const KINDS = { "": "All", flagged: "Unsure", commented: "With a comment", skipped: "Skipped" };

interface MyAnswersProps {
  project: Project;
  schema: Schema;
  /** The list is loaded again when this changes. */
  unsaved: number;
  onOpen: (own: OwnAnswer) => void;
  onClose: () => void;
}

/** The annotator's earlier answers, newest first, to search and to open again. */
export function MyAnswers({ project, schema, unsaved, onOpen, onClose }: MyAnswersProps) {
  const [filter, setFilter] = useState({
    text: "",
    state: "" as keyof typeof KINDS,
    label: 0,
    offset: 0,
  });
  const { text, state, label, offset } = filter;
  const { params } = inProject(project.id);
  const list = useQuery({
    queryKey: projectKey(project.id, "own answers", text, state, label, offset, unsaved),
    queryFn: () => {
      const own = {
        annotator: project.member ?? undefined,
        only_own: true,
        order: "recent",
        limit: PAGE_SIZE,
      } as const;
      const query = { ...own, text, offset, state: state || undefined, label: label || undefined };
      return unwrap(api.GET("/api/projects/{project_id}/units", { params: { ...params, query } }));
    },
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const open = useMutation({
    mutationFn: (assignment: number) =>
      unwrap(
        api.GET("/api/projects/{project_id}/annotations", {
          params: { ...params, query: { assignment } },
        }),
      ),
    onSuccess: ([own]) => {
      if (own) onOpen(own);
      onClose();
    },
  });
  const narrow = (changes: Partial<typeof filter>) =>
    setFilter({ ...filter, offset: 0, ...changes });

  return (
    <Dialog wide title="My answers" onClose={onClose}>
      <div className="stack" onKeyDown={walkTheList}>
        <div className="inline-form">
          <Field
            label="Search the text"
            type="search"
            value={text}
            onChange={(event) => narrow({ text: event.target.value })}
          />
          <Select
            label="Label"
            value={label}
            onChange={(event) => narrow({ label: Number(event.target.value) })}
          >
            <option value={0}>Any</option>
            {schema.layers
              .flatMap(({ labels }) => labels)
              .map(({ id, path }) => (
                <option key={id} value={id}>
                  {path}
                </option>
              ))}
          </Select>
          <Select
            label="Show"
            value={state}
            onChange={(event) => narrow({ state: event.target.value as typeof state })}
          >
            {Object.entries(KINDS).map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </Select>
        </div>
        <ErrorState error={open.error} />
        <Loaded query={list}>
          {({ total, units }) => (
            <>
              <ul className="own-answers plain-list" aria-label="Answers">
                {units.flatMap((unit) =>
                  unit.answers
                    .filter(({ own }) => own)
                    .map((given) => (
                      <Entry
                        key={given.assignment}
                        {...{ schema, unit, given }}
                        onOpen={() => open.mutate(given.assignment)}
                      />
                    )),
                )}
                {total === 0 && <li className="muted">None of your answers matches.</li>}
              </ul>
              <div className="row end">
                <span className="muted small" role="status">
                  {counted(total, "unit")}
                </span>
                <Button
                  compact
                  busy={offset === 0}
                  onClick={() => narrow({ offset: offset - PAGE_SIZE })}
                >
                  Newer
                </Button>
                <Button
                  compact
                  busy={offset + PAGE_SIZE >= total}
                  onClick={() => narrow({ offset: offset + PAGE_SIZE })}
                >
                  Older
                </Button>
                <Button compact onClick={onClose}>
                  Close
                </Button>
              </div>
            </>
          )}
        </Loaded>
      </div>
    </Dialog>
  );
}

interface EntryProps {
  schema: Schema;
  unit: Api["ListedUnit"];
  given: Api["ShownAnswer"];
  onOpen: () => void;
}

function Entry({ schema, unit, given, onOpen }: EntryProps) {
  const excerpt = new CodePoints(unit.excerpt, unit.excerpt_start);
  return (
    <li>
      <button type="button" className="truncated" dir="auto" onClick={onOpen}>
        {unit.excerpt}
      </button>
      <div className="row small">
        {given.skipped ? (
          <Badge>Skipped</Badge>
        ) : (
          <AnswerSummary
            schema={schema}
            answer={given.answer}
            quote={(start, end) => excerpt.slice(start, end)}
          />
        )}
        {given.flagged && <Badge tone="warning">Unsure</Badge>}
        <bdi className="muted truncated">{given.comment || given.skip_reason}</bdi>
      </div>
    </li>
  );
}

function walkTheList(event: KeyboardEvent<HTMLElement>) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || event.target instanceof HTMLSelectElement || event.nativeEvent.isComposing) return;
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("input, li > button")];
  stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
  event.preventDefault();
}
