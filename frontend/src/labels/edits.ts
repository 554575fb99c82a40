import { projectKey, queryClient, refreshProject } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Api, Schema } from "../api/types";

const LAYER = "/api/projects/{project_id}/layers/{layer_id}";
const LABEL = "/api/projects/{project_id}/labels/{label_id}";

export type SchemaEdits = ReturnType<typeof schemaEdits>;

/** Every edit of a layer. Each resolves to the layer's labels as they then stand. */
export function schemaEdits(projectId: number, layerId: number) {
  const layer = inProject(projectId, { layer_id: layerId });
  const label = (id: number) => inProject(projectId, { label_id: id });

  async function apply(call: Parameters<typeof unwrap<Schema>>[0]) {
    const schema = await unwrap(call);
    // Two edits may be answered in either order.
    queryClient.setQueryData<Schema>(projectKey(projectId, "schema"), (known) =>
      known && known.version > schema.version ? known : schema,
    );
    void refreshProject(projectId, "details");
    return schema.layers.find(({ id }) => id === layerId)?.labels ?? [];
  }

  return {
    setMultiple: (multiple: boolean) => apply(api.PATCH(LAYER, { ...layer, body: { multiple } })),
    addOutline: (text: string) => apply(api.POST(`${LAYER}/outline`, { ...layer, body: { text } })),
    previewOutline: async (text: string) =>
      (await unwrap(api.POST(`${LAYER}/outline`, { ...layer, body: { text, dry_run: true } })))
        .changes,
    add: (body: Api["NewLabelRequest"]) => apply(api.POST(`${LAYER}/labels`, { ...layer, body })),
    change: (id: number, body: Api["PatchedLabelChangeRequest"]) =>
      apply(api.PATCH(LABEL, { ...label(id), body })),
    merge: (id: number, into: number) =>
      apply(api.POST(`${LABEL}/merge`, { ...label(id), body: { into } })),
    remove: (id: number) => apply(api.DELETE(LABEL, label(id))),
  };
}
