import { Link } from "wouter";

import type { Api, Project, Schema } from "../api/types";
import { Card } from "../components/Card";
import { Empty } from "../components/Empty";
import { Loaded } from "../components/Loaded";
import { Page } from "../components/Page";
import { numeric, Table } from "../components/Table";
import { labelsOf } from "../corpus/labels";
import { hasRole } from "../projects/roles";
import { formatCount } from "../text/numbers";
import { discussionPath } from "./address";
import { useTopics } from "./requests";
import { SecondLooks } from "./SecondLooks";
import { StartCard } from "./StartCard";

const COUNTS: [title: string, key: keyof Api["Topic"]][] = [
  ["Open", "open"],
  ["Of these, returned", "returned"],
  ["Lack my reason", "without_my_reason"],
  ["Parked", "parked"],
  ["Ruled", "rule"],
  ["Settled", "settled"],
  ["Escalated", "escalated"],
];

export function Topics({ project, schema }: { project: Project; schema: Schema }) {
  const reviews = hasRole(project, "reviewer");
  const table = (topics: Api["Topic"][]) => (
    <Table
      label="Labels with cases"
      columns={["Label", ...COUNTS.map(([title]) => numeric(title))]}
    >
      {topics
        .toSorted((a, b) => b.open - a.open)
        .map((topic) => (
          <tr key={topic.label}>
            <th scope="row">
              <Link href={discussionPath(project.id, topic.label)}>
                <bdi>{labelsOf(schema).get(topic.label)?.path ?? "A new label"}</bdi>
              </Link>
            </th>
            {COUNTS.map(([, key]) => (
              <td key={key} className={topic[key] ? "number" : "number muted"}>
                {formatCount(topic[key])}
              </td>
            ))}
          </tr>
        ))}
    </Table>
  );
  return (
    <Page
      title="Discussion"
      intro="Talk through a few disagreements on a weak label, and turn what you learn into rules."
    >
      <Card title="Cases">
        <Loaded query={useTopics(project.id)}>
          {(topics) =>
            topics.length ? (
              table(topics)
            ) : (
              <Empty title="No cases yet">
                {reviews
                  ? "Choose a label below, and draw a handful of its disagreements."
                  : "When a reviewer draws cases for a meeting, you can give your reasons here."}
              </Empty>
            )
          }
        </Loaded>
      </Card>
      {reviews && <StartCard {...{ project, schema }} />}
      {reviews && <SecondLooks {...{ project, schema }} />}
    </Page>
  );
}
