"""The tables of a project, in the order in which they are restored, and where they hold ids."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.db.models import BinaryField, Field, Q

from annotation_app import models as m
from annotation_app.archive.references import Arrays, ById, Id, Mark, Table

LABEL, UNIT, PERSON, ANNOTATION = Id(m.Label), Id(m.Unit), Id(m.Annotator), Mark(m.Annotation)
ANSWER = ById(
    m.Layer,
    {key: [LABEL] for key in ("labels", "not_asked", "accepted", "rejected")}
    | {"scores": [(LABEL, None)], "spans": [{"label": LABEL}], "candidates": [{"label": LABEL}]},
)
NAMED_LABEL = {"id": LABEL, "label": LABEL, "parent": LABEL}
COMPARISON = {
    "annotators": [{"id": PERSON}],
    "labels": ById(
        m.Label, {"cells": [{"model": PERSON, "answers": PERSON}], "words": [{"annotator": PERSON}]}
    ),
    "choices": ById(m.Label, {"teacher": PERSON}),
    "trials": [{"annotator": PERSON}],
}
FINDINGS = {
    "layers": [
        {"layer": Id(m.Layer), "labels": [NAMED_LABEL], "moves": [NAMED_LABEL]}
        | {"fields": [{"groups": [{"labels": [NAMED_LABEL]}]}]}
    ]
}
LOG_DETAILS = {
    "label": LABEL,
    "sample": Id(m.DocumentSample),
    "bulk_edit": Id(m.BulkEdit),
    "second_look": Id(m.SecondLook),
    "from": PERSON,
    "to": [PERSON],
    "quotas": ById(m.Annotator),
}


def _finished(source: str) -> Q:
    """An import that is under way or has failed is no part of the project."""
    return Q(**{source: None}) | Q(**{f"{source}__stratum__isnull": False})


@dataclass(frozen=True)
class Archived:
    model: Table
    project: str = "project"
    """The way from a row to its project."""
    shapes: dict[str, Any] = field(default_factory=dict)
    """Of the columns that hold ids and are not foreign keys."""
    left_out: tuple[str, ...] = ()
    """Columns about this install or this moment, which start from their default again."""
    only: Q = field(default_factory=Q)

    @property
    def name(self) -> str:
        return self.model._meta.db_table.removeprefix("annotation_app_")

    @cached_property
    def fields(self) -> list["Field[Any, Any]"]:
        """A row's id is its place in the table."""
        every = self.model._meta.concrete_fields
        return [each for each in every if each.name not in ("id", *self.left_out)]

    @cached_property
    def columns(self) -> list["Field[Any, Any]"]:
        return [each for each in self.fields if not isinstance(each, BinaryField)]

    @cached_property
    def files(self) -> list["Field[Any, Any]"]:
        """Each value is an entry of its own."""
        return [each for each in self.fields if isinstance(each, BinaryField)]

    def shape(self, column: "Field[Any, Any]") -> Any:
        related: Any = column.related_model
        return Id(related) if related else self.shapes.get(column.name)

    def entry(self, row: int | None = None, file: str = "") -> str:
        return f"tables/{self.name}.jsonl" if row is None else f"files/{self.name}-{row}-{file}"


TABLES = [
    Archived(m.Layer),
    Archived(m.Label, "layer__project", {"former_parents": [(LABEL, None)]}),
    Archived(m.Guideline),
    Archived(m.Stratum),
    Archived(m.Import, left_out=("uploaded_by",), only=Q(stratum__isnull=False)),
    Archived(m.Document, only=_finished("source")),
    Archived(m.Unit, only=_finished("source")),
    Archived(
        m.Annotator,
        shapes={"practice_after": Mark(m.Assignment), "last_seen": Mark(m.SeenUnit)},
        left_out=("user", "role", "codes", "adds_labels", "lease_until", "queue_cursor", "reading"),
        only=_finished("source"),
    ),
    Archived(m.DocumentSample),
    Archived(m.DocumentSample.documents.through, "documentsample__project"),
    Archived(m.Round, shapes={"after_annotation": ANNOTATION, "quotas": ById(m.Annotator)}),
    Archived(
        m.Iteration,
        shapes={
            "found_label": LABEL,
            "leading_layer": Id(m.Layer),
            "last_annotation": ANNOTATION,
            "scores": ById(m.Layer, {"labels": ById(m.Label)}),
            "spares": [(UNIT, ANSWER)],
        },
    ),
    Archived(m.Guesses, "layer__project", {"arrays": Arrays({"units": m.Unit, "labels": m.Label})}),
    Archived(m.Suggestion, "unit__project", {"answer": ANSWER}, only=_finished("source")),
    Archived(m.BulkEdit, "annotator__project", {"answer": ANSWER}),
    Archived(m.SecondLook),
    Archived(m.Assignment, only=_finished("source")),
    Archived(
        m.Annotation,
        "assignment__project",
        {"answer": ANSWER},
        only=_finished("assignment__source"),
    ),
    Archived(m.Resolution, "reviewer__project", {"answer": ANSWER, "last_annotation": ANNOTATION}),
    Archived(m.SeenUnit, "annotator__project"),
    Archived(m.Escalation),
    Archived(m.Doubt, shapes={"last_annotation": ANNOTATION}),
    Archived(m.Case),
    Archived(m.Reason, "case__project"),
    Archived(m.KnownAnswer),
    Archived(m.Meeting),
    Archived(m.Meeting.people.through, "meeting__project"),
    Archived(
        m.FrozenModel,
        shapes={
            "labels": [(LABEL, LABEL)],
            "last_annotation": ANNOTATION,
            "last_unit": Mark(m.Unit),
        },
    ),
    Archived(
        m.FrozenFiles,
        "model__project",
        {"proposals": Arrays(dict.fromkeys(("units", "pool", "reference"), m.Unit))},
    ),
    Archived(m.AutoCoding, shapes={"evidence": [NAMED_LABEL], "last_unit": Mark(m.Unit)}),
    Archived(m.AutoCode, "coding__project"),
    Archived(m.Audit, "coding__project", {"cases": [(UNIT, LABEL)], "last_unit": Mark(m.Unit)}),
    Archived(
        m.Analysis,
        shapes={
            "result": COMPARISON | FINDINGS,
            "moment": (ANNOTATION, Mark(m.Resolution), None, None, None),
        },
    ),
    Archived(m.TeacherOverride, "label__layer__project"),
    Archived(m.LogEntry, shapes={"details": LOG_DETAILS}),
    Archived(
        m.Project,
        "id",
        {"last_annotation": ANNOTATION, "last_resolution": Mark(m.Resolution)},
        left_out=("restoring", "embeddings", "batch_start", "pool_top_key"),
    ),
]
