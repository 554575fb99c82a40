"""Gives an import's layers and labels their ids. New ones stay hidden until the import appears."""

import json
from functools import lru_cache

from annotation_app.actions.schema import offer, require_room
from annotation_app.errors import Refusal
from annotation_app.formats.label_paths import name_key
from annotation_app.intake import FileAnswer, Intake
from annotation_app.layers import KINDS
from annotation_app.models import Label, Layer, Project
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.import_match import (
    LayerMatch,
    match_layers,
    match_paths,
    new_layers,
    new_paths,
)


class ImportLabels:
    """Made, and later published, while the project's lock is held."""

    def __init__(self, project: Project, intake: Intake) -> None:
        matches = match_layers(intake, codebook_of(project))
        self.summary = {"new_labels": new_paths(matches), "new_layers": new_layers(matches)}
        changes = any(self.summary.values()) or any(match.widens for match in matches)
        self._based_on = project.schema_version
        self.version = project.schema_version + changes
        """The schema version that the imported answers are stored under."""
        self._layers = [_ImportLayer(project, match) for match in matches]
        self.stored = lru_cache(maxsize=20_000)(self._stored)

    def _stored(self, answer: FileAnswer) -> str:
        """The answer's JSON text."""
        values = {
            layer.key: KINDS[layer.row.kind].imported(part, layer.ids)
            for layer in self._layers
            if (part := layer.match.part(answer))
        }
        return json.dumps(values)

    def suggested(self, answer: FileAnswer) -> str:
        """A suggestion's JSON text, where a score of None says that no model gave one."""
        layers = json.loads(self.stored(answer.as_suggestion()))
        for value in layers.values():
            if "labels" in value:
                value["scores"] = [[label, None] for label in value["labels"]]
        return json.dumps(layers)

    def publish(self, project: Project) -> None:
        if project.schema_version != self._based_on:
            raise Refusal("The labels changed while the import was running. Try it again.")
        for layer in self._layers:
            layer.publish(self.version)
        project.schema_version = self.version
        project.save(update_fields=["schema_version"])


class _ImportLayer:
    def __init__(self, project: Project, match: LayerMatch) -> None:
        layer, self.match = match.layer, match
        self.row: Layer = (
            project.layers.get(pk=layer.id)
            if layer.id
            else project.layers.create(name=layer.name, kind=layer.kind)
        )
        self.key = str(self.row.id)
        self._created: list[Label] = []
        self.ids = match_paths(match.left_open, layer).known | match.labels.known | self._create()
        if not layer.id:
            # A layer's row cannot be hidden. Ids are never used twice, so it can take its own
            # and its labels' now, and come back with them when the import appears.
            project.layers.filter(pk=self.row.id).delete()

    def publish(self, version: int) -> None:
        self.row.multiple |= self.match.widens
        self.row.save()
        for label in self._created:
            offer(label, version)
        if self._created and self.match.points:
            self._place_new_points()

    def _create(self) -> dict[str, int]:
        require_room(self.row, len(self.match.labels.added))
        rows = list(self.row.labels.filter(merged_into=None))
        labels = {(row.parent_id, name_key(row.name)): row for row in rows}
        last = max((row.position for row in rows), default=0)

        def label_named(name: str, move: Label | None) -> Label:
            key = (move.id if move else None, name_key(name))
            if key not in labels:
                position = last + len(labels)
                labels[key] = self.row.labels.create(parent=move, name=name, position=position)
                self._created.append(labels[key])
            return labels[key]

        ids = {}
        for path, (move_name, step) in self.match.labels.new.items():
            move = label_named(move_name, None)
            ids[path] = (label_named(step, move) if step else move).id
        return ids

    def _place_new_points(self) -> None:
        """Each goes after the point that it follows in the file."""
        order, after = list(self.match.layer.labels), 0
        for point in map(self.ids.__getitem__, self.match.points):
            if point not in order:
                order.insert(after, point)
            after = order.index(point) + 1
        placed = [Label(id=point, position=place) for place, point in enumerate(order)]
        Label.objects.bulk_update(placed, ["position"])
