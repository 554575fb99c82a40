import { api, inProject, unwrap } from "../api/client";
import type { Api } from "../api/types";

export const CODEBOOK_SUFFIXES = ".xlsx,.xlsm,.csv,.tsv,.txt,.json,.qdc,.qdpx";

export type CodebookSource = { file: File; layer?: number } | { project: number };

export function importCodebook(
  projectId: number,
  source: CodebookSource,
  dry_run: boolean,
): Promise<Api["CodebookOutcome"]> {
  const route = "/api/projects/{project_id}/codebook";
  if ("project" in source) {
    const body = { ...source, dry_run };
    return unwrap(api.POST(`${route}/copy`, { ...inProject(projectId), body }));
  }
  const form = new FormData();
  form.append("file", source.file);
  form.append("dry_run", String(dry_run));
  if (source.layer) form.append("layer", String(source.layer));
  return unwrap(
    api.POST(`${route}/import`, {
      ...inProject(projectId),
      body: { file: source.file.name },
      bodySerializer: () => form,
    }),
  );
}
