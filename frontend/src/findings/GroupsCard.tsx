import { useState } from "react";

import { SheetButton } from "../agreement/charts/sheet";
import { Chooser } from "../agreement/Chooser";
import { Card } from "../components/Card";
import { formatEstimate, formatInterval } from "../overview/estimates";
import { counted, formatCount } from "../text/numbers";
import { GroupsTable } from "./GroupsTable";
import { numbersOf, SHARE_COLUMNS } from "./ShareCell";
import { drawShares, Picture } from "./shares";
import { TableLink } from "./TableLink";
import {
  describeBasis,
  describeCoverage,
  formatPoints,
  isCensus,
  isExact,
  leavesOutZero,
  type Result,
} from "./wording";

const TITLE = "Compared across metadata";
const DIFFERENCE = "A difference is from the rest of the corpus, in percentage points.";
const CHANCE =
  "Among many comparisons, about one in twenty stands out by chance, so trust most those that you expected beforehand.";

interface GroupsCardProps {
  projectId: number;
  result: Result;
  field: string | undefined;
  onField: (field: string) => void;
}

function describeDifferences({ groups }: Result): string {
  const estimated = groups
    .flatMap(({ labels }) => labels.map(({ difference }) => difference))
    .filter((difference) => difference.value !== null && !isExact(difference));
  if (estimated.length === 0) return "";
  const clear = estimated.filter(leavesOutZero).length;
  return `Of ${counted(estimated.length, "difference")}, ${formatCount(clear)} ${clear === 1 ? "stands" : "stand"} out, with an interval that leaves out 0. ${CHANCE}`;
}

export function GroupsCard({ projectId, result, field, onField }: GroupsCardProps) {
  const [chosen, choose] = useState<number>();
  const label = result.labels.find(({ id }) => id === chosen) ?? result.labels[0];
  if (field === undefined || !label) {
    return (
      <Card
        title={TITLE}
        intro="There is nothing to compare across. This needs documents with a metadata field, such as a sector or a year, in which two or more values have 20 units each."
      />
    );
  }
  const census = isCensus(result);
  const title = `${label.path}, by ${field}`;
  const draw = drawShares({
    axis: "Share of the group’s units",
    columns: [...SHARE_COLUMNS, "Difference", ...(census ? [] : ["95% interval"])],
    rows: result.groups.flatMap(({ value, labels }) =>
      labels
        .filter(({ id }) => id === label.id)
        .map(({ prevalence, difference }) => ({
          name: value,
          estimate: prevalence,
          numbers: [
            ...numbersOf(prevalence),
            formatEstimate(difference, formatPoints),
            ...(census ? [] : [formatInterval(difference, formatPoints)]),
          ],
        })),
    ),
  });
  const caption = [describeBasis(result), describeCoverage(result), DIFFERENCE].join(" ");
  return (
    <Card
      title={TITLE}
      intro={`${DIFFERENCE} ${describeDifferences(result)}`}
      actions={
        <>
          <TableLink projectId={projectId} layer={result.layer} field={field} />
          <SheetButton name="findings-groups" {...{ title, caption, draw }} />
        </>
      }
    >
      <div className="row">
        <Chooser
          label="Field"
          options={result.compared_across.map((value) => ({ value, label: value }))}
          value={field}
          onChange={onField}
        />
        <Chooser
          label="Label in the plot"
          options={result.labels.map(({ id, path }) => ({ value: id, label: path }))}
          value={label.id}
          onChange={choose}
        />
      </div>
      <Picture title={`${title}. The table below has the figures.`} draw={draw} />
      <GroupsTable result={result} field={field} />
    </Card>
  );
}
