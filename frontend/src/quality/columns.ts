import type { Api } from "../api/types";
import type { Person } from "./requests";

export const TITLES = {
  answered: "Answers",
  others: "Kappa with the others",
  resolutions: "Against resolutions",
  gold: "Gold",
  practice: "Practice",
  recheck: "Recheck",
  median_seconds: "Median seconds",
  unchanged: "Suggestions unchanged",
};

export type Column = keyof typeof TITLES;

/** Why nobody has a value, for the columns that are then left out. */
export const EMPTY_BECAUSE: Partial<Record<Column, string>> = {
  resolutions: "no answer has been scored against a resolution",
  gold: "nobody has met a gold unit",
  practice: "nobody has had to practise",
  recheck: "no sample has been rechecked",
  median_seconds: "no answer has been timed",
  unchanged: "no suggestion has been filled in",
};

export function figureOf(person: Person, column: Column): Api["Figure"] | undefined {
  const held = person[column];
  return held !== null && typeof held === "object" && "n" in held ? held : undefined;
}

function valueOf(person: Person, column: Column): number | null {
  if (column === "practice") return person.practice.score;
  const held = person[column];
  return held === null || typeof held === "number" ? held : held.value;
}

export function isEmpty(people: Person[], column: Column): boolean {
  if (column === "practice") return people.every((each) => each.practice.status === "not_needed");
  return column in EMPTY_BECAUSE && people.every((each) => valueOf(each, column) === null);
}

export interface Order {
  by: Column | "name";
  rising: boolean;
}

const NAMES = new Intl.Collator(undefined, { numeric: true });

/** Those without a value come last either way. */
export function sorted(people: Person[], { by, rising }: Order): Person[] {
  const sign = rising ? 1 : -1;
  function rank(person: Person) {
    const value = by === "name" ? 0 : valueOf(person, by);
    return value === null ? Number.MAX_SAFE_INTEGER : sign * value;
  }
  return [...people].sort((a, b) => rank(a) - rank(b) || sign * NAMES.compare(a.name, b.name));
}
