import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useId } from "react";

import type { Api } from "../api/types";
import { useSettled } from "../components/useSettled";
import { counted } from "../text/numbers";
import type { SchemaEdits } from "./edits";

type Change = Api["OutlineChange"];

/** The tree that the text would add, as the server reads it. */
export function OutlinePreview({ edits, text }: { edits: SchemaEdits; text: string }) {
  const settled = useSettled(text);
  const { data, error } = useQuery({
    queryKey: ["outline", useId(), settled],
    queryFn: () => edits.previewOutline(settled),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

  const moves = [...new Set(data?.map(({ move }) => move))];
  return (
    <section className="stack tight small" aria-label="What will be added">
      <strong>What will be added</strong>
      {error && <p className="field-problem">{error.message}</p>}
      {data && (
        <p className="muted" role="status">
          {tally(data)}
        </p>
      )}
      {moves.length > 0 && (
        <ul className="plain-list outline-preview" tabIndex={0} aria-label="Labels">
          {moves.map((name) => (
            <Move
              key={name}
              name={name}
              changes={data?.filter(({ move }) => move === name) ?? []}
            />
          ))}
        </ul>
      )}
    </section>
  );
}

function tally(changes: Change[]): string {
  if (changes.length === 0) return "Nothing: you have these labels already.";
  const steps = changes.filter(({ step }) => step).length;
  return `${counted(changes.length - steps, "move")} and ${counted(steps, "step")}`;
}

function Move({ name, changes }: { name: string; changes: Change[] }) {
  const own = changes.find(({ step }) => !step);
  const steps = changes.filter(({ step }) => step);
  return (
    <li>
      <strong dir="auto">{name}</strong>{" "}
      <bdi className="muted">{own ? own.definition : "(you have this move)"}</bdi>
      {steps.length > 0 && (
        <ul className="plain-list">
          {steps.map(({ step, definition }) => (
            <li key={step}>
              <bdi>{step}</bdi> <bdi className="muted">{definition}</bdi>
            </li>
          ))}
        </ul>
      )}
    </li>
  );
}
