import type { Api, Project } from "../api/types";
import { Notice } from "../components/Notice";
import { JobProgress, RetryButton } from "../jobs/JobProgress";
import { useJobs } from "../jobs/useJobs";

type State = Api["ModelReport"]["embeddings"];

const WORDS_ONLY = "The model learns from words, spelling and context alone.";
const SETTLED: Partial<Record<State, string>> = {
  ready: "The model also uses sentence embeddings, which let it recognise paraphrases.",
  off: `Embeddings are switched off. ${WORDS_ONLY}`,
  unsuited: `The default embeddings know only English, so they are not used for this text. ${WORDS_ONLY} An admin can name a multilingual model in the settings.`,
};

export function EmbeddingsNotice({
  project,
  state,
  used,
}: {
  project: Project;
  state: State;
  used: boolean;
}) {
  const job = useJobs(project.id, { poll: false }).data?.jobs.find((j) => j.kind === "embedding");
  if (project.recipe === "classic") return null;
  if (state === "ready" && !used)
    return <p className="muted small">Sentence embeddings are ready for the next training.</p>;
  if (SETTLED[state]) return <p className="muted small">{SETTLED[state]}</p>;
  if (!job) {
    const offline = `The embedding model could not be loaded. ${WORDS_ONLY}`;
    return state === "unavailable" && <Notice tone="warning">{offline}</Notice>;
  }
  return (
    <section className="card stack tight" aria-label="Embeddings">
      <p>
        <strong>Embeddings</strong> let the model recognise paraphrases. Until they are ready, it
        learns from words, spelling and context alone.
      </p>
      <JobProgress job={job} />
      <RetryButton project={project} job={job} />
    </section>
  );
}
