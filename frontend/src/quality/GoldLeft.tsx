import type { Project } from "../api/types";
import { Notice } from "../components/Notice";
import { listed } from "../text/lists";
import type { Person } from "./requests";

export function GoldLeft({ project, people }: { project: Project; people: Person[] }) {
  if (project.gold_share === 0)
    return <Notice tone="neutral">With a share of 0, no gold is given out.</Notice>;
  // Whoever draws the gold has been shown it, so that is no news.
  const names = people
    .filter(({ id, codes, gold_left }) => codes && gold_left === 0 && id !== project.member)
    .map(({ name }) => name);
  if (names.length === 0) return null;
  return (
    <Notice tone="warning">
      <bdi>{listed(names, 5)}</bdi> {names.length === 1 ? "has" : "have"} no gold left to meet. Draw
      more from units that they have neither answered nor been shown.
    </Notice>
  );
}
