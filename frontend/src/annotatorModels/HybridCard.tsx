import type { Api, Project } from "../api/types";
import { Badge } from "../components/Badge";
import { Card } from "../components/Card";
import { ErrorState } from "../components/ErrorState";
import { Table } from "../components/Table";
import { useFold } from "../components/useFold";
import { hasRole } from "../projects/roles";
import { useOverride } from "./requests";
import { describeChoice, teacherName } from "./wording";

const MOST_ROWS = 12;

export function HybridCard({ project, teachers }: { project: Project; teachers: Api["Teachers"] }) {
  const { shown, toggle } = useFold(teachers.choices, MOST_ROWS);
  const people = teachers.annotators;
  const use = teachers.teaching === "hybrid" ? "It is in use" : "It is not in use";
  return (
    <Card
      title="The hybrid, label by label"
      intro={`${use}. A move follows its steps. The choices rest on fewer units than the flags above, so the two can differ.`}
    >
      <Table label="The hybrid’s choices" columns={["Label", "Learned from", "Why"]}>
        {shown.map((choice) => (
          <tr key={choice.label}>
            <th scope="row">
              <bdi>{choice.path}</bdi>
            </th>
            <td>
              {hasRole(project, "lead") ? (
                <Override projectId={project.id} choice={choice} people={people} />
              ) : (
                <bdi>{teacherName(people, choice.teacher)}</bdi>
              )}
            </td>
            <td className="muted small">
              {choice.overridden && (
                <>
                  <Badge tone="info">Overridden</Badge> Proposed:{" "}
                  <bdi>{teacherName(people, choice.proposed)}</bdi>.{" "}
                </>
              )}
              {describeChoice(choice, people)}
            </td>
          </tr>
        ))}
      </Table>
      {toggle}
    </Card>
  );
}

interface OverrideProps {
  projectId: number;
  choice: Api["TeacherChoice"];
  people: Api["ModelledAnnotator"][];
}

function Override({ projectId, choice, people }: OverrideProps) {
  const override = useOverride(projectId, choice.label);
  const options = ["proposed" as const, null, ...people.map(({ id }) => id)];
  const saved = choice.overridden ? choice.teacher : "proposed";
  return (
    <>
      <select
        className="input teacher-select"
        aria-label={`Learn ${choice.path} from`}
        value={options.indexOf(override.isPending ? override.variables : saved)}
        onChange={(event) => override.mutate(options[event.target.selectedIndex] ?? null)}
      >
        {options.map((option, place) => (
          <option key={option} value={place}>
            {option === "proposed"
              ? `${teacherName(people, choice.proposed)} (proposed)`
              : teacherName(people, option)}
          </option>
        ))}
      </select>
      <ErrorState error={override.error} />
    </>
  );
}
