import { useQuery } from "@tanstack/react-query";

import { projectKey } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import { ErrorState } from "../components/ErrorState";
import { Loading } from "../components/Loading";
import { Notice } from "../components/Notice";
import { useSettled } from "../components/useSettled";
import { NoteList } from "../imports/ImportNotes";
import { type ExportRequest, searchOf } from "./request";

const FRESH_MS = 60_000;

/** The server writes the whole file to find out, so it is asked only once the choice has settled. */
export function Losses({ projectId, request }: { projectId: number; request: ExportRequest }) {
  const search = searchOf(request);
  const { params } = inProject(projectId);
  const { data, error, refetch } = useQuery({
    queryKey: projectKey(projectId, "export-losses", search),
    queryFn: () =>
      unwrap(
        api.GET("/api/projects/{project_id}/export/losses", {
          params: { ...params, query: request },
        }),
      ),
    enabled: useSettled(search) === search,
    staleTime: FRESH_MS,
    refetchOnWindowFocus: false,
    retry: false,
  });
  if (error) return <ErrorState error={error} onRetry={refetch} />;
  if (!data) return <Loading>Checking what this format leaves out…</Loading>;
  const losses = data.filter(({ kind }) => kind === "loss");
  const remarks = data.filter(({ kind }) => kind !== "loss");
  return (
    <>
      {losses.length === 0 ? (
        <p role="status">This format holds all the text and labels that you chose.</p>
      ) : (
        <Notice title="This format leaves out">
          <NoteList notes={losses} />
        </Notice>
      )}
      {remarks.length > 0 && (
        <Notice tone="neutral" title="Notes on how it is written">
          <NoteList notes={remarks} />
        </Notice>
      )}
    </>
  );
}
