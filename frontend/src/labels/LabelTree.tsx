import { type KeyboardEvent, useEffect, useRef, useState } from "react";

import type { Label, Layer } from "../api/types";
import { Badge } from "../components/Badge";
import { HueDot } from "../components/HueDot";
import { Kbd } from "../components/Kbd";
import { huesOf } from "../styles/hues";
import { matching } from "./tree";
import type { Drafts } from "./useDrafts";

interface LabelTreeProps {
  layer: Layer;
  /** Those of the layer that this reader gets to see. */
  labels: Label[];
  selected: Label;
  drafts: Drafts;
  onSelect: (id: number) => void;
}

/** One stop for the Tab key however many labels there are: the arrow keys walk through them. */
export function LabelTree({ layer, labels, selected, drafts, onSelect }: LabelTreeProps) {
  const tree = useRef<HTMLUListElement>(null);
  const [search, setSearch] = useState("");
  const hues = huesOf(layer.labels);
  const scale = layer.kind === "scale";
  const points = labels.filter((label) => !label.retired);
  const shown = matching(labels, search);
  const place = shown.indexOf(selected);

  // By hand, since `scrollIntoView` would also scroll the page to a tree that is further down.
  useEffect(() => {
    const [list, row] = [tree.current, tree.current?.children[place]];
    if (!list || !row) return;
    const [outer, inner] = [list.getBoundingClientRect(), row.getBoundingClientRect()];
    list.scrollTop += Math.min(0, inner.top - outer.top) + Math.max(0, inner.bottom - outer.bottom);
  }, [place]);

  function walk(event: KeyboardEvent, places: Record<string, number> = {}) {
    const to = { ArrowDown: place + 1, ArrowUp: place - 1, ...places }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    if (!shown[to]) return;
    onSelect(shown[to].id);
    tree.current?.children[to]?.scrollIntoView({ block: "nearest" });
  }

  return (
    <div className="label-tree stack tight">
      <input
        className="input"
        type="search"
        hidden={scale}
        dir="auto"
        aria-label="Find a label"
        placeholder="Find a label"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
        onKeyDown={walk}
      />
      {shown.length === 0 && <p className="muted small">No label has that in its name.</p>}
      <ul
        ref={tree}
        className="plain-list"
        role="tree"
        aria-label={layer.name}
        aria-activedescendant={place < 0 ? undefined : `label-${selected.id}`}
        tabIndex={0}
        hidden={shown.length === 0}
        onKeyDown={(event) => walk(event, { Home: 0, End: shown.length - 1 })}
      >
        {shown.map((label) => (
          <li
            key={label.id}
            id={`label-${label.id}`}
            role="treeitem"
            aria-level={label.parent === null ? 1 : 2}
            aria-selected={label === selected}
            onClick={() => onSelect(label.id)}
          >
            {scale && <span className="point-rank">{points.indexOf(label) + 1 || ""}</span>}
            {!scale && label.parent === null && <HueDot hue={hues.get(label.id)} />}
            <bdi className={label.retired ? "muted" : undefined}>{label.name}</bdi>
            {label.retired && <Badge>retired</Badge>}
            {label !== selected && drafts.of(label.id) && <Badge tone="warning">not saved</Badge>}
            {label.shortcut && !label.retired && <Kbd>{label.shortcut}</Kbd>}
          </li>
        ))}
      </ul>
    </div>
  );
}
