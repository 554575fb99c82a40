"""A project's layers and labels at one schema version, as plain read-only objects."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from annotation_app.formats.label_paths import join_path
from annotation_app.formats.schema import LabelSchema, LayerSchema, Schema
from annotation_app.models import Label, Layer
from ml_service.data import LabelTree


class LayerLabels:
    """One layer. Merged labels are gone from it, but their ids still lead to their successors."""

    def __init__(self, layer: Layer, rows: Sequence[Label]) -> None:
        self.id, self.name, self.kind = layer.id, layer.name, layer.kind
        self.multiple, self.single_since = layer.multiple, layer.single_since
        self.key = str(layer.id)

        kept = sorted(
            (row for row in rows if row.offered and row.merged_into_id is None),
            key=lambda row: (row.position, row.id),
        )
        steps: dict[int | None, list[Label]] = {}
        for row in kept:
            steps.setdefault(row.parent_id, []).append(row)

        self.labels: dict[int, Label] = {}
        """In the order of the tree: each move, then its steps."""
        self.paths: dict[int, str] = {}
        for move in steps.get(None, []):
            self.labels[move.id], self.paths[move.id] = move, join_path(move.name)
            for step in steps.get(move.id, []):
                self.labels[step.id], self.paths[step.id] = step, join_path(move.name, step.name)
        self.parents = {label.id: label.parent_id for label in self.labels.values()}
        self.active = [label.id for label in self.labels.values() if label.active]
        self.successors = {row.id: row.merged_into_id or row.id for row in rows if row.offered}
        self._departures = [
            (self.successors[row.id], self.successors[move], version)
            for row in rows
            for move, version in row.former_parents
            if move in self.successors
        ]
        self._merges = [(row.merged_into_id, row.merged_in) for row in rows if row.merged_into_id]
        self._not_offered: dict[int, set[int]] = {}
        self._order = {label: place for place, label in enumerate(self.labels)}

    @cached_property
    def tree(self) -> LabelTree:
        """Its columns follow `active`."""
        columns = {label: column for column, label in enumerate(self.active)}
        labels = [self.labels[label] for label in self.active]
        return LabelTree(
            names=tuple(self.paths[label.id] for label in labels),
            parents=tuple(columns[each.parent_id] if each.parent_id else None for each in labels),
            multiple=self.multiple,
            descriptions=tuple(f"{each.definition}\n{each.examples}".strip() for each in labels),
        )

    def schema(self, *, first: bool) -> LayerSchema:
        labels = tuple(
            LabelSchema(
                self.paths[each.id],
                each.definition,
                each.examples,
                each.edge_cases,
                each.shortcut,
                retired=not each.active,
            )
            for each in self.labels.values()
        )
        return LayerSchema(self.name, self.kind, labels, self.multiple, first)

    def family(self, label: int) -> set[int]:
        """The label and its steps."""
        return {each for each, move in self.parents.items() if label in (each, move)}

    def current(self, ids: Iterable[int]) -> set[int]:
        """Stored ids as today's labels. Only a suggestion can hold one that was deleted."""
        return {self.successors[label] for label in ids if label in self.successors}

    def in_order(self, ids: Iterable[int]) -> list[int]:
        return sorted(ids, key=self._order.__getitem__)

    def named(self, ids: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.paths[label] for label in self.in_order(ids))

    def former_steps(self, moves: set[int], version: int) -> set[int]:
        """What has left these moves since that version."""
        return {step for step, move, left in self._departures if move in moves and version < left}

    def widened_since(self, version: int) -> set[int]:
        """The labels that others have been merged into since that version."""
        return {label for label, merged_in in self._merges if version < merged_in}

    def not_offered_in(self, version: int) -> set[int]:
        if version not in self._not_offered:
            labels = self.labels.values()
            self._not_offered[version] = {one.id for one in labels if not one.offered_in(version)}
        return self._not_offered[version]


@dataclass(frozen=True)
class Codebook:
    version: int
    every_layer: tuple[LayerLabels, ...]

    @property
    def main(self) -> LayerLabels:
        """The first labels layer."""
        return self.every_layer[0]

    @cached_property
    def layers(self) -> tuple[LayerLabels, ...]:
        """The main one, and the others that have labels."""
        return (self.main, *(layer for layer in self.every_layer[1:] if layer.labels))

    @property
    def in_use(self) -> list[LayerLabels]:
        """Those that annotators are asked and the model learns."""
        return [layer for layer in self.every_layer if layer.active]

    @property
    def schema(self) -> Schema:
        """The first labels layer, the first spans layer, and the others that have labels."""
        firsts = self.main, self.of_kind("spans")
        others = (layer for layer in self.layers if layer not in firsts)
        return tuple(layer.schema(first=layer in firsts) for layer in (*firsts, *others))

    def layer_of(self, label: int) -> LayerLabels | None:
        return next((layer for layer in self.layers if label in layer.successors), None)

    def of_kind(self, kind: str) -> LayerLabels:
        """The first one. Every project has a labels layer and a spans layer."""
        return next(layer for layer in self.every_layer if layer.kind == kind)
