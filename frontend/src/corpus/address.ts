import { useMemo } from "react";
// The `useSearch` of wouter's main module decodes, which would turn a search for "%41" into "A".
import { navigate, useSearch } from "wouter/use-browser-location";

import type { Api } from "../api/types";
import { ORDERS, STATES } from "./wording";

export type Filter = Omit<Api["SelectionRequest"], "units">;

/** What the page shows. The names are those of the API. */
export interface View extends Filter {
  order?: Api["Order"];
  offset?: number;
}

const IDS = [
  "label",
  "annotator",
  "bulk_edit",
  "document",
  "sample",
  "suggested",
  "auto_code",
] as const;
const SHARES = ["min_confidence", "max_confidence"] as const;
const TEXTS = ["text", "field", "value"] as const;

/** Leaves out whatever makes no sense, since anyone can type an address. */
function viewIn(search: string): View {
  const given = new URLSearchParams(search);
  const view: View = {
    state: STATES.find(({ value }) => value === given.get("state"))?.value,
    order: ORDERS.find(({ value }) => value === given.get("order"))?.value,
  };
  for (const name of TEXTS) view[name] = given.get(name) || undefined;
  for (const name of [...IDS, "offset"] as const) {
    const number = Number(given.get(name));
    if (Number.isSafeInteger(number) && number > 0) view[name] = number;
  }
  for (const name of SHARES) {
    const share = Number.parseFloat(given.get(name) ?? "");
    if (share >= 0 && share <= 1) view[name] = share;
  }
  return view;
}

function given(view: View): [string, string][] {
  return Object.entries(view as Record<string, string | number | undefined>).flatMap(
    ([name, value]) => (value === undefined || value === "" ? [] : [[name, String(value)]]),
  );
}

export function useView(): View {
  const search = useSearch();
  return useMemo(() => viewIn(search), [search]);
}

export function showView(view: View, replace = false): void {
  const search = new URLSearchParams(given(view)).toString();
  navigate(search ? `${location.pathname}?${search}` : location.pathname, { replace });
}

/** Goes back to the first page, unless the change names another. */
export function changeView(change: View, replace = false): void {
  showView({ ...viewIn(location.search), offset: undefined, ...change }, replace);
}

/** Kept with this entry of the history, so that Back finds the row again. */
export function noteOpened(unit: number): void {
  history.replaceState({ unit }, "");
}

export function lastOpened(): number | undefined {
  return (history.state as { unit?: number } | null)?.unit;
}

/** A metadata field narrows nothing until it has a value. */
export function filterOf(view: View): Filter {
  const { field, value } = view.field && view.value ? view : ({} as View);
  const filter: View = { ...view, field, value };
  delete filter.order;
  delete filter.offset;
  return filter;
}

export function isFiltered(view: View): boolean {
  return given({ ...view, order: undefined, offset: undefined }).length > 0;
}
