import type { Layer } from "../api/types";
import { counted } from "../text/numbers";

const NOUNS = { labels: "label", spans: "span label", scale: "point" };

interface LayerTabsProps {
  layers: Layer[];
  shown: Layer;
  onShow: (id: number) => void;
}

export function LayerTabs({ layers, shown, onShow }: LayerTabsProps) {
  return (
    <nav className="layer-tabs row" aria-label="Layers">
      {layers.map(({ id, name, kind, labels }) => {
        const size = labels.filter((label) => !label.retired).length;
        return (
          <button key={id} type="button" aria-current={id === shown.id} onClick={() => onShow(id)}>
            <bdi className="truncated">{name}</bdi>{" "}
            <span className="muted small">{size ? counted(size, NOUNS[kind]) : "not asked"}</span>
          </button>
        );
      })}
    </nav>
  );
}
