import { useEffect, useSyncExternalStore } from "react";

import { queryClient, refreshProject, SESSION_KEY } from "../../api/cache";
import type { Project, Schema } from "../../api/types";
import type { Desk } from "./desk";

/** The desk's state. Also follows the schema, and warns against leaving with unsent answers. */
export function useDesk<Own extends object>(desk: Desk<Own>, project: Project, schema: Schema) {
  const state = useSyncExternalStore(desk.subscribe, desk.getState);
  const outdated = (state.versions?.schema_version ?? 0) > schema.version;
  const unsaved = state.unsaved > 0;

  useEffect(() => {
    if (outdated) void refreshProject(project.id, "schema");
  }, [project.id, outdated, state.versions]);

  useEffect(() => {
    if (!unsaved) return;
    const warn = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [unsaved]);

  useEffect(() => {
    // Someone else may have signed in from another window, and must not find this work on show.
    const check = () => void queryClient.invalidateQueries({ queryKey: SESSION_KEY });
    addEventListener("focus", check);
    return () => removeEventListener("focus", check);
  }, []);

  return state;
}
