import { useMemo } from "react";
// The `useSearch` of wouter's main module decodes, which would turn the value "%41" into "A".
import { navigate, useSearch } from "wouter/use-browser-location";

import { BANDS, BASES, type Coefficient, COEFFICIENTS } from "./wording";

/** Which answers are compared. The names are those of the API. */
export interface Scope {
  layer?: number;
  basis?: keyof typeof BASES;
  round?: number;
  annotators?: number[];
  field?: string;
  value?: string;
  guideline?: number;
  suggestions?: boolean;
}

export interface View extends Scope {
  coefficient?: Coefficient;
  bands?: keyof typeof BANDS;
}

export const UNFILTERED: Scope = {
  basis: undefined,
  round: undefined,
  annotators: undefined,
  field: undefined,
  value: undefined,
  guideline: undefined,
  suggestions: undefined,
};

function whole(text: string | null): number | undefined {
  return text !== null && /^\d{1,9}$/.test(text) ? Number(text) : undefined;
}

function oneOf<Key extends string>(names: Record<Key, string>, text: string | null) {
  return (Object.keys(names) as Key[]).find((key) => key === text);
}

/** Leaves out whatever makes no sense, since anyone can type an address. */
function viewIn(search: string): View {
  const given = new URLSearchParams(search);
  const annotators = [...new Set(given.getAll("annotators").flatMap((id) => whole(id) || []))];
  return {
    layer: whole(given.get("layer")) || undefined,
    basis: oneOf(BASES, given.get("basis")),
    round: whole(given.get("round")) || undefined,
    annotators: annotators.length > 0 ? annotators : undefined,
    field: given.get("field") || undefined,
    value: given.get("value") || undefined,
    guideline: whole(given.get("guideline")),
    suggestions: [true, false].find((shown) => String(shown) === given.get("suggestions")),
    coefficient: oneOf(COEFFICIENTS, given.get("coefficient")),
    bands: oneOf(BANDS, given.get("bands")),
  };
}

export function searchOf(query: object): string {
  const entries = Object.entries(query as Record<string, string | string[] | undefined>);
  return new URLSearchParams(
    entries.flatMap(([name, value]) => [value ?? []].flat().map((each) => [name, each])),
  ).toString();
}

export function useView(): View {
  const search = useSearch();
  return useMemo(() => viewIn(search), [search]);
}

export function changeView(change: View): void {
  const search = searchOf({ ...viewIn(location.search), ...change });
  navigate(search ? `${location.pathname}?${search}` : location.pathname);
}

/** A metadata field narrows nothing until it has a value. */
export function scopeOf(view: View): Scope {
  const { layer, basis, round, annotators, guideline, suggestions, field, value } = view;
  const metadata = field && value ? { field, value } : {};
  return { layer, basis, round, annotators, guideline, suggestions, ...metadata };
}

export function isFiltered(view: View): boolean {
  return (Object.keys(UNFILTERED) as (keyof Scope)[]).some((name) => view[name] !== undefined);
}
