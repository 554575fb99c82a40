"""Gives an import's labels their ids, creating the new ones hidden until the import appears."""

import json

from annotation_app.actions.schema import offer, require_room
from annotation_app.errors import Refusal
from annotation_app.formats.label_paths import name_key
from annotation_app.intake import FileAnswer
from annotation_app.layers import KINDS
from annotation_app.models import Label, Layer, Project
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.import_plan import (
    LabelMatch,
    match_labels,
    match_paths,
    needs_multiple,
)


class ImportLabels:
    """Made, and later published, while the project's lock is held."""

    def __init__(self, project: Project, answers: list[FileAnswer]) -> None:
        codebook = codebook_of(project)
        matches = match_labels(answers, codebook)
        left_open = list({path for answer in answers for path in answer.not_asked})
        self.new = [path for match in matches.values() for path in match.new_paths()]
        self._main = codebook.main.id
        self._widens = not codebook.main.multiple and needs_multiple(answers)
        self._created: list[Label] = []
        self._based_on = project.schema_version
        self.version = project.schema_version + bool(self.new or self._widens)
        """The schema version that the imported answers are stored under."""

        self._layers: list[tuple[str, str, dict[str, int]]] = []
        for kind, match in matches.items():
            layer = project.layers.get(pk=codebook.of_kind(kind).id)
            ids = match_paths(left_open, codebook.of_kind(kind)).known
            self._layers.append(
                (str(layer.id), kind, ids | match.known | self._create(layer, match))
            )
        self._stored: dict[FileAnswer, str] = {}

    def stored(self, answer: FileAnswer) -> str:
        """The answer's JSON text."""
        if answer not in self._stored:
            layers = {}
            for key, kind, ids in () if answer.skipped else self._layers:
                layers[key] = KINDS[kind].imported(answer, ids)
                # A label that the project lacks needs no mark: added later, it is not asked anyway.
                if not_asked := sorted({ids[path] for path in answer.not_asked if path in ids}):
                    layers[key]["not_asked"] = not_asked
            self._stored[answer] = json.dumps(layers)
        return self._stored[answer]

    def suggested(self, answer: FileAnswer) -> str:
        """A suggestion's JSON text, where a score of None says that no model gave one."""
        layers = json.loads(self.stored(answer._replace(not_asked=())))
        for value in layers.values():
            if "labels" in value:
                value["scores"] = [[label, None] for label in value["labels"]]
        return json.dumps(layers)

    def publish(self, project: Project) -> None:
        if project.schema_version != self._based_on:
            raise Refusal("The labels changed while the import was running. Try it again.")
        for label in self._created:
            offer(label, self.version)
        if self._widens:
            Layer.objects.filter(pk=self._main).update(multiple=True)
        project.schema_version = self.version
        project.save(update_fields=["schema_version"])

    def _create(self, layer: Layer, match: LabelMatch) -> dict[str, int]:
        require_room(layer, len(match.new_paths()))
        rows = list(layer.labels.filter(merged_into=None))
        labels = {(row.parent_id, name_key(row.name)): row for row in rows}
        last = max((row.position for row in rows), default=0)

        def label_named(name: str, move: Label | None) -> Label:
            key = (move.id if move else None, name_key(name))
            if key not in labels:
                position = last + len(labels)
                labels[key] = layer.labels.create(parent=move, name=name, position=position)
                self._created.append(labels[key])
            return labels[key]

        ids = {}
        for path, (move_name, step) in match.new.items():
            move = label_named(move_name, None)
            ids[path] = (label_named(step, move) if step else move).id
        return ids
