import "./cost.css";

import type { ProjectPageProps } from "../api/types";
import { Loaded } from "../components/Loaded";
import { Page } from "../components/Page";
import { Forecast } from "./Forecast";
import { Meetings } from "./Meetings";
import { useCost } from "./requests";
import { HoursPerPerson, TimeSpent } from "./TimeSpent";

export default function CostPage({ project }: ProjectPageProps) {
  const query = useCost(project.id);
  return (
    <Page title="Cost" intro="The time that the work has taken, and what the rest will take.">
      <Loaded query={query}>
        {(cost) => (
          <>
            <TimeSpent cost={cost} />
            <Forecast projectId={project.id} usual={cost.forecast} />
            <HoursPerPerson projectId={project.id} people={cost.people} />
            <Meetings projectId={project.id} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
