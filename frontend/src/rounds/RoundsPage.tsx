import "./rounds.css";

import type { ProjectPageProps } from "../api/types";
import { Loaded } from "../components/Loaded";
import { Page } from "../components/Page";
import { CurrentRound } from "./CurrentRound";
import { EarlierRounds } from "./EarlierRounds";
import { useMembers, useRounds } from "./requests";

export default function RoundsPage({ project }: ProjectPageProps) {
  const [rounds, members] = [useRounds(project.id), useMembers(project.id)];
  const [current, earlier = []] = [rounds.data?.at(-1), rounds.data?.slice(0, -1)];
  return (
    <Page
      title="Rounds"
      intro="A round is a stretch of work that ends with a look at agreement and a discussion."
    >
      <Loaded query={rounds}>
        {() => (
          <Loaded query={members}>
            {(all) =>
              current && (
                <CurrentRound
                  project={project}
                  round={current}
                  coders={all.filter(({ codes }) => codes)}
                />
              )
            }
          </Loaded>
        )}
      </Loaded>
      {earlier.length > 0 && <EarlierRounds projectId={project.id} rounds={earlier} />}
    </Page>
  );
}
