import "./summary.css";

import type { ReactNode } from "react";

import type { Api, Schema } from "../api/types";
import { inUse } from "../labels/kinds";
import { hueStyle } from "../styles/hues";
import { labelsOf } from "./labels";

/** A span's text, where it is known. */
export type Quote = (start: number, end: number) => string | undefined;

interface AnswerSummaryProps {
  schema: Schema;
  /** By layer id. */
  answer: Record<string, Api["LayerAnswer"]>;
  quote?: Quote;
}

/** One answer's labels, scale points and spans, as a run of chips that wraps. */
export function AnswerSummary({ schema, answer, quote }: AnswerSummaryProps) {
  const several = inUse(schema.layers).length > 1;
  return (
    <span className="answer-summary">
      {schema.layers.map(({ id, name, kind }) => {
        const given = answer[id];
        if (!given) return null;
        const { labels = [], accepted = [], rejected = [], spans = [] } = given;
        const empty = [labels, accepted, rejected, spans].every((each) => each.length === 0);
        return (
          <span key={id} className="answer-layer">
            {/* "3" or "None" says nothing without its question. */}
            {several && (kind === "scale" || empty) && <bdi className="muted">{name}:</bdi>}
            {empty && (
              <i>{several ? "none" : kind === "spans" ? "No spans" : "No label applies"}</i>
            )}
            {labels.map((label) => (
              <LabelChip key={label} schema={schema} id={label} />
            ))}
            {accepted.map((label) => (
              <LabelChip key={label} schema={schema} id={label} verdict="accepted" />
            ))}
            {rejected.map((label) => (
              <LabelChip key={label} schema={schema} id={label} verdict="rejected" />
            ))}
            {spans.map(({ start, end, label }) => {
              const text = quote?.(start, end);
              return (
                <LabelChip key={`${start}-${end}-${label}`} schema={schema} id={label}>
                  {text && (
                    <q dir="auto" title={text}>
                      {text}
                    </q>
                  )}
                </LabelChip>
              );
            })}
          </span>
        );
      })}
    </span>
  );
}

interface LabelChipProps {
  schema: Schema;
  id: number;
  verdict?: "accepted" | "rejected";
  children?: ReactNode;
}

export function LabelChip({ schema, id, verdict, children }: LabelChipProps) {
  const label = labelsOf(schema).get(id);
  return (
    <span className="label-chip hued" style={hueStyle(label?.hue)} data-verdict={verdict}>
      {verdict && <span className="label-chip-verdict">{verdict}</span>}
      <bdi className="label-chip-name">{label?.path ?? "A new label"}</bdi>
      {children}
    </span>
  );
}
