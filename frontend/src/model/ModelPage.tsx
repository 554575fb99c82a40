import "../overview/overview.css";
import "./model.css";

import { useQuery } from "@tanstack/react-query";

import { projectKey } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Api, ProjectPageProps } from "../api/types";
import { Loaded } from "../components/Loaded";
import { Notice } from "../components/Notice";
import { Page } from "../components/Page";
import { WorkerWarning } from "../jobs/WorkerWarning";
import { ModelCard } from "../overview/ModelCard";
import { EmbeddingsNotice } from "./EmbeddingsNotice";
import { FindingNotice } from "./finding";
import { LayerScores } from "./LayerScores";
import { TeachingNotice } from "./TeachingNotice";

const ADVICE: Record<Api["Forecast"]["advice"], string> = {
  continue: "Keep going",
  stop: "The model has levelled off",
  unknown: "No advice on when to stop",
};

export default function ModelPage({ project }: ProjectPageProps) {
  const query = useQuery({
    queryKey: projectKey(project.id, "model"),
    queryFn: () => unwrap(api.GET("/api/projects/{project_id}/model", inProject(project.id))),
  });
  return (
    <Page
      title="Model"
      intro="How well it codes, what it relies on, and what more answers would bring."
    >
      <WorkerWarning projectId={project.id} />
      <Loaded query={query}>
        {({ forecast, embeddings, embedded, layers, words_withheld }) => (
          <div className="model stack">
            <FindingNotice project={project} />
            <TeachingNotice projectId={project.id} />
            {layers.length > 0 && (
              <Notice
                tone={forecast.advice === "stop" ? "success" : "info"}
                title={ADVICE[forecast.advice]}
              >
                {forecast.statement}
              </Notice>
            )}
            <ModelCard project={project} />
            <EmbeddingsNotice project={project} state={embeddings} used={embedded} />
            {layers.map((layer) => (
              <LayerScores
                key={layer.id}
                project={project}
                layer={layer}
                wordsWithheld={words_withheld}
              />
            ))}
          </div>
        )}
      </Loaded>
    </Page>
  );
}
