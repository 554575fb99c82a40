import "../agreement/agreement.css";
import "./annotatorModels.css";

import type { Api, Project, ProjectPageProps } from "../api/types";
import { Loaded } from "../components/Loaded";
import { Page } from "../components/Page";
import { Analysis } from "../jobs/Analysis";
import { WorkerWarning } from "../jobs/WorkerWarning";
import { hasRole } from "../projects/roles";
import { AucCard } from "./AucCard";
import { Flags } from "./Flags";
import { HybridCard } from "./HybridCard";
import { compare, useComparison, useTeachers } from "./requests";
import { TeachingCard } from "./TeachingCard";

const EMPTY = {
  title: "The annotators have not been compared yet",
  text: "This trains a model on each person’s answers and tests it on everyone’s. It needs two annotators with 50 answers each.",
};

export default function AnnotatorModelsPage({ project }: ProjectPageProps) {
  return (
    <Page
      title="Annotators’ models"
      intro="Finds labels that each person applies consistently, but not in the same way."
    >
      <WorkerWarning projectId={project.id} />
      <Loaded query={useComparison(project.id)}>
        {(comparison) => <Comparison project={project} comparison={comparison} />}
      </Loaded>
    </Page>
  );
}

function Comparison({ project, comparison }: { project: Project; comparison: Api["Comparison"] }) {
  const { result, limit, finished_at } = comparison;
  const query = useTeachers(project.id, finished_at);
  const barred = query.data?.teaching === "hybrid" && !hasRole(project, "lead");
  return (
    <div className="annotator-models stack">
      <Analysis
        project={project}
        state={comparison}
        run={() => compare(project.id)}
        verbs={["Compare the annotators", "Compare again"]}
        barred={barred ? "Only a lead can compare again while the hybrid is in use." : undefined}
        empty={EMPTY}
      />
      {result && (
        <>
          <Flags projectId={project.id} result={result} limit={limit} />
          <AucCard project={project} result={result} limit={limit} />
        </>
      )}
      <Loaded query={query}>
        {(teachers) => (
          <>
            {teachers.annotators.length > 0 && <TeachingCard {...{ project, teachers, result }} />}
            {result && <HybridCard project={project} teachers={teachers} />}
          </>
        )}
      </Loaded>
    </div>
  );
}
