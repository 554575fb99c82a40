import { useMutation } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { useLocation } from "wouter";

import { Choices, inUse } from "../annotate/choices";
import { DeskStatus } from "../annotate/DeskStatus";
import { useDesk } from "../annotate/saving/useDesk";
import { UnitForm } from "../annotate/UnitForm";
import { refreshProject } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Project, ProjectPageProps, Schema } from "../api/types";
import { Empty } from "../components/Empty";
import { ErrorState } from "../components/ErrorState";
import { Loading } from "../components/Loading";
import { projectPath } from "../projects/addresses";
import { formatCount } from "../text/numbers";
import { CodePoints } from "../text/offsets";
import { DocumentRows } from "./DocumentRows";
import { ReadingDesk, type ReadUnit } from "./readingDesk";
import { SplitDialog } from "./SplitDialog";

interface ReadingProps extends ProjectPageProps {
  schema: Schema;
  documentId: number;
  firstUnit: number;
}

/** A whole document in order, with the form for one of its units. */
export function Reading({ project, user, schema, documentId, firstUnit }: ReadingProps) {
  const [desk] = useState(() => new ReadingDesk(project, user, documentId));
  const state = useDesk(desk, project, schema);
  const { document, own } = state;
  const [, navigate] = useLocation();
  const layers = useMemo(() => inUse(schema.layers.map((layer) => new Choices(layer))), [schema]);
  const text = useMemo(() => new CodePoints(document?.text ?? ""), [document?.text]);
  // Also by its start, which a unit's successor has after a split or a merge.
  const [place, setPlace] = useState<Pick<ReadUnit, "id" | "start">>({ id: firstUnit, start: -1 });
  const [splitting, setSplitting] = useState(false);

  const units = document?.units ?? [];
  const unit =
    units.find(({ id }) => id === place.id) ??
    units.findLast(({ start }) => start <= place.start) ??
    units.find(({ open }) => open) ??
    units[0];
  async function mend(change: Promise<unknown>) {
    if (unit) setPlace(unit);
    await change;
    await Promise.all([desk.reload(), refreshProject(project.id, "details")]);
  }
  const ofUnit = inProject(project.id, { unit_id: unit?.id ?? 0 });
  const merge = useMutation({
    mutationFn: () =>
      mend(unwrap(api.POST("/api/projects/{project_id}/units/{unit_id}/merge", ofUnit))),
  });

  if (!document)
    return state.trouble ? (
      <ErrorState error={state.trouble} onRetry={() => desk.sync()} />
    ) : (
      <Loading />
    );
  if (!unit || !layers) {
    return (
      <Empty title={layers ? "This document has no units" : "Define the labels first"}>
        There is nothing to answer yet.
      </Empty>
    );
  }

  const number = units.indexOf(unit);
  const [previous, next] = [units[number - 1], units[number + 1]];
  const goTo = (to: ReadUnit) => {
    merge.reset();
    setPlace(to);
  };
  const nextDocument = () => navigate(projectPath(project.id, `read?after=${document.id}`));
  const mendable = (each: ReadUnit | undefined) =>
    each && !each.boundaries_fixed && own.get(each.id)?.skipped !== false && !merge.isPending;
  const left = units.filter(({ id, open }) => open && !own.has(id)).length;
  const task = { ...unit, unit: unit.id, text: text.slice(unit.start, unit.end), question: null };
  const shown = { schema_version: schema.version, guideline_version: project.guideline_version };
  return (
    <>
      <UnitForm
        {...{ project, user, layers, task }}
        walks
        earlier={own.get(unit.id)}
        lately={[...own.values()].map(({ answer }) => answer)}
        drafts={desk.drafts}
        closed={unit.open || own.has(unit.id) ? undefined : whyClosed(project, unit)}
        around={(current) => (
          <>
            <DeskStatus project={project} state={state} onDismiss={() => desk.dismissNotice()}>
              <h1 className="truncated">
                <bdi>{document.name}</bdi>
              </h1>
              <span>
                Unit {formatCount(number + 1)} of {formatCount(units.length)}
                {project.codes &&
                  (left ? `, ${formatCount(left)} left for you` : ", none left for you")}
              </span>
            </DeskStatus>
            <ErrorState error={merge.error} />
            <DocumentRows {...{ schema, text, units, own, unit }} onPick={setPlace}>
              {current}
            </DocumentRows>
          </>
        )}
        commands={[
          { name: "Split", key: "|", run: mendable(unit) ? () => setSplitting(true) : undefined },
          {
            name: "Merge with next",
            key: "&",
            run: mendable(unit) && mendable(next) ? () => merge.mutate() : undefined,
          },
          { name: "Next document", key: "=", run: nextDocument },
        ]}
        onReply={(reply) => {
          desk.submit(unit, { ...reply, ...shown });
          goTo(next ?? unit);
        }}
        onNext={() => goTo(next ?? unit)}
        onBack={previous && (() => goTo(previous))}
      />
      {splitting && (
        <SplitDialog
          task={task}
          onSplit={(at) =>
            mend(
              unwrap(
                api.POST("/api/projects/{project_id}/units/{unit_id}/split", {
                  ...ofUnit,
                  body: { at },
                }),
              ),
            )
          }
          onClose={() => setSplitting(false)}
        />
      )}
    </>
  );
}

function whyClosed(project: Project, unit: ReadUnit): string {
  if (!project.started_at) return "Units can be answered once the project has started.";
  if (!project.codes) return "You are not coding in this project, so you can only read.";
  return unit.boundaries_fixed
    ? "This unit has its answers already."
    : "A colleague has this unit.";
}
