import { projectKey, queryClient, refreshProject } from "../api/cache";
import { api, inProject, unwrap } from "../api/client";
import type { Api, Schema } from "../api/types";

const LAYERS = "/api/projects/{project_id}/layers";
const LAYER = `${LAYERS}/{layer_id}` as const;
const LABEL = "/api/projects/{project_id}/labels/{label_id}";

type Call<Body> = Parameters<typeof unwrap<Body>>[0];

async function applied<Body extends Schema>(projectId: number, call: Call<Body>): Promise<Body> {
  const schema = await unwrap(call);
  // Two edits may be answered in either order.
  queryClient.setQueryData<Schema>(projectKey(projectId, "schema"), (known) =>
    known && known.version > schema.version ? known : schema,
  );
  void refreshProject(projectId, "details");
  return schema;
}

/** Resolves to the new layer's id. */
export async function addLayer(projectId: number, body: Api["NewLayerRequest"]) {
  return (await applied(projectId, api.POST(LAYERS, { ...inProject(projectId), body }))).added;
}

export type SchemaEdits = ReturnType<typeof schemaEdits>;

/** Every edit of a layer. Each puts the schema as it then stands in the cache. */
export function schemaEdits(projectId: number, layerId: number) {
  const layer = inProject(projectId, { layer_id: layerId });
  const label = (id: number) => inProject(projectId, { label_id: id });
  const apply = <Body extends Schema>(call: Call<Body>) => applied(projectId, call);

  return {
    changeLayer: (body: Api["PatchedLayerChangeRequest"]) =>
      apply(api.PATCH(LAYER, { ...layer, body })),
    removeLayer: () => apply(api.DELETE(LAYER, layer)),
    addOutline: (text: string) => apply(api.POST(`${LAYER}/outline`, { ...layer, body: { text } })),
    previewOutline: async (text: string) =>
      (await unwrap(api.POST(`${LAYER}/outline`, { ...layer, body: { text, dry_run: true } })))
        .changes,
    add: async (body: Api["NewLabelRequest"]) => {
      const { layers, added } = await apply(api.POST(`${LAYER}/labels`, { ...layer, body }));
      return layers.flatMap(({ labels }) => labels).find(({ id }) => id === added);
    },
    change: (id: number, body: Api["PatchedLabelChangeRequest"]) =>
      apply(api.PATCH(LABEL, { ...label(id), body })),
    merge: (id: number, into: number) =>
      apply(api.POST(`${LABEL}/merge`, { ...label(id), body: { into } })),
    remove: (id: number) => apply(api.DELETE(LABEL, label(id))),
  };
}
