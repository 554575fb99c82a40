import { hueStyle } from "../../styles/hues";
import type { LayerKind, RowProps } from "./kind";

export const labels: LayerKind = {
  chosen: "in list",
  none: { labels: [] },
  start: (suggestion) => (suggestion?.labels?.length ? { labels: suggestion.labels } : undefined),
  tidy({ labels: ids }, allowed) {
    const left = ids?.filter(allowed).sort((a, b) => a - b);
    // An answer that has lost its last label must not turn into “no label applies”.
    return left?.length || ids?.length === 0 ? { labels: left } : undefined;
  },
  Row,
};

function Row({ choices, value }: RowProps) {
  if (!value?.labels?.length) {
    return <span className="muted small">{value ? "No label applies" : "Not answered yet"}</span>;
  }
  return choices.known(value.labels).map(({ id, path }) => (
    <bdi key={id} className="layer-chip hued truncated" style={hueStyle(choices.hues.get(id))}>
      {path}
    </bdi>
  ));
}
