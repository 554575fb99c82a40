"""Writes an import's documents, units and answers. What the project has already is left alone."""

import json
import random
from collections import Counter
from typing import Any

from django.utils import timezone

from annotation_app.actions.import_labels import ImportLabels
from annotation_app.database import insert_rows
from annotation_app.formats.label_paths import name_key
from annotation_app.intake import FileAnswer, FileDocument, Offsets
from annotation_app.models import (
    Annotation,
    Annotator,
    Assignment,
    Document,
    Import,
    Origin,
    Purpose,
    Suggestion,
    Unit,
    Via,
)
from annotation_app.queries.corpus import unit_count
from annotation_app.queries.import_overlap import GivenAnswers, known_documents
from annotation_app.queries.import_plan import ImportOptions
from annotation_app.queries.rounds import current_round

Chunk = list[tuple[FileDocument, list[Offsets]]]
UnitIds = dict[tuple[int, int, int], int]
"""By document id, start and end."""

COUNTS = (
    "documents",
    "units",
    "answers",
    "partial_answers",
    "suggestions",
    "known_documents",
    "known_answers",
)
WAYS = {False: (Via.IMPORT.value, True), True: (Via.BULK.value, False)}
"""By whether an answer was bulk work: how it came, and whether it can enter agreement."""
PURPOSES = {False: Purpose.ORDINARY.value, True: Purpose.CHECK.value}


class RowWriter:
    def __init__(self, source: Import, options: ImportOptions, labels: ImportLabels) -> None:
        self.project, self.options, self.labels = source.project, options, labels
        self.owner = {"project_id": source.project_id, "source_id": source.id}
        self.round = current_round(self.project).id
        self.keys = random.Random(f"{self.project.seed}:{unit_count(self.project)}")
        self.counts: Counter[str] = Counter()
        self.meta_keys: dict[str, Any] = {}
        self.annotators: dict[str | None, int] = {}

    def summary(self) -> dict[str, Any]:
        return {name: self.counts[name] for name in COUNTS} | {"meta_keys": list(self.meta_keys)}

    def write(self, chunk: Chunk) -> None:
        """The caller holds the project's lock."""
        documents = [document for document, _ in chunk]
        known = known_documents(Document.objects.filter(project=self.project), documents)
        self.counts["known_documents"] += len(known)
        ids = known | self._write_documents([d for d in documents if d.name not in known])
        known_units = Unit.objects.filter(document__in=known.values())
        units: UnitIds = {
            (document, start, end): unit
            for unit, document, start, end in known_units.values_list(
                "id", "document", "start", "end"
            )
        }
        rows = [
            (ids[document.name], start, end, self.keys.random())
            for document, offsets in chunk
            # A document that is here already keeps its split, unless the file states units.
            if document.name not in known or document.stated_units is not None
            for start, end in offsets
            if (ids[document.name], start, end) not in units
        ]
        new_ids = insert_rows(Unit, ["document_id", "start", "end", "key"], rows, **self.owner)
        self.counts["units"] += len(rows)

        labelled = [(ids[d.name], d) for d in documents if d.answers or d.suggested]
        if labelled:
            units |= {row[:3]: unit for row, unit in zip(rows, new_ids, strict=True)}
            if self.options.labels_as == "annotations":
                self._write_answers(labelled, units, list(known.values()))
            self._write_suggestions(labelled, units, list(known.values()))

    def _write_documents(self, documents: list[FileDocument]) -> dict[str, int]:
        rows = []
        for document in documents:
            self.meta_keys |= document.meta
            meta = json.dumps(document.meta) if document.meta else "{}"
            rows.append((document.name, meta, document.text))
        ids = insert_rows(Document, ["name", "meta", "text"], rows, **self.owner)
        self.counts["documents"] += len(rows)
        return {row[0]: new_id for row, new_id in zip(rows, ids, strict=True)}

    def _write_answers(
        self, labelled: list[tuple[int, FileDocument]], units: UnitIds, known: list[int]
    ) -> None:
        given = GivenAnswers(known, self.options.annotator)
        seats, answers = [], []
        for document_id, document in labelled:
            for ((start, end), name, check), answer in given.admit(document):
                state = "skipped" if answer.skipped else "answered"
                unit = units[document_id, start, end]
                seats.append((unit, self._annotator(name), state, PURPOSES[check]))
                stored = self.labels.stored(answer)
                how = WAYS[answer.in_bulk]
                answers.append((stored, answer.skipped, answer.flagged, answer.comment, *how))
                self.counts["partial_answers"] += check
        self.counts["known_answers"] += sum(len(d.answers) for _, d in labelled) - len(seats)
        ids = insert_rows(
            Assignment,
            ["unit_id", "annotator_id", "state", "purpose"],
            seats,
            round_id=self.round,
            origin=Origin.IMPORT.value,
            **self.owner,
        )
        insert_rows(
            Annotation,
            ["assignment_id", "answer", "skipped", "flagged", "comment", "via", "blind"],
            [(seat, *answer) for seat, answer in zip(ids, answers, strict=True)],
            revision=1,
            skip_reason="",
            schema_version=self.labels.version,
            guideline_version=self.project.guideline_version,
            created_at=timezone.now(),
        )
        self.counts["answers"] += len(ids)

    def _write_suggestions(
        self, labelled: list[tuple[int, FileDocument]], units: UnitIds, known: list[int]
    ) -> None:
        proposed: dict[int, FileAnswer] = {}
        for document_id, document in labelled:
            if self.options.labels_as == "suggestions":
                for ((start, end), _, _), answer in document.answers.items():
                    if answer.affirms():
                        proposed.setdefault(units[document_id, start, end], answer)
            for (start, end), answer in document.suggested.items():
                proposed.setdefault(units[document_id, start, end], answer)

        earlier = Suggestion.objects.filter(unit__document__in=known, source__isnull=False)
        latest = dict(earlier.order_by("id").values_list("unit", "answer"))
        rows = [(unit, self.labels.suggested(answer)) for unit, answer in proposed.items()]
        rows = [row for row in rows if row[0] not in latest or latest[row[0]] != json.loads(row[1])]
        insert_rows(Suggestion, ["unit_id", "answer"], rows, source_id=self.owner["source_id"])
        self.counts["suggestions"] += len(rows)

    def _annotator(self, name: str | None) -> int:
        if name not in self.annotators:
            spelled = name or self.options.annotator
            names = self.project.annotators.values_list("name", "id")
            same = [known for other, known in names if name_key(other) == name_key(spelled)]
            self.annotators[name] = (
                same[0] if same else Annotator.objects.create(name=spelled, **self.owner).id
            )
        return self.annotators[name]
