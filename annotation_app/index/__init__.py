"""Each process's copy of a project's units and answers, as arrays.

Searching, filtering and blindness all combine conditions over the whole corpus. On arrays each
takes about a millisecond, on either database. The copy is checked against the project's row on
every use, and only what is new is loaded.
"""

import threading
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from django.db.models import QuerySet

from annotation_app.database import Slot, prepared
from annotation_app.errors import NotFound
from annotation_app.index.answers import AnswerIndex, Content
from annotation_app.index.resolutions import ResolutionIndex
from annotation_app.index.units import Mask, UnitIndex
from annotation_app.models import Annotator, Project, SeenUnit
from ml_service.data import Indices

__all__ = ["AnswerIndex", "Content", "Index", "Mask", "UnitIndex", "index_of", "seen_units"]

PROJECTS_KEPT = 4


@dataclass(frozen=True)
class Index:
    """One moment of a project. It never changes, so threads can share it."""

    units: UnitIndex
    answers: AnswerIndex
    resolutions: ResolutionIndex
    rows: Indices
    """Each annotation's unit, as a row of `units`."""
    counted: Mask
    """The annotations that are the latest revision of an answer or a skip that counts."""

    @cached_property
    def resolved(self) -> Mask:
        return self.units.among(self.resolutions.by_unit)

    @property
    def complete(self) -> Mask:
        """The counted annotations that are neither a skip nor a check."""
        return np.asarray(self.counted & self.answers["answered"] & ~self.answers["check"])

    def units_with(self, annotations: Mask) -> Mask:
        found = np.zeros(len(self.units), dtype=np.bool_)
        found[self.rows[annotations]] = True
        return found

    def of_units(self, units: Mask) -> Mask:
        """The annotations on these units."""
        return np.append(units, False)[self.rows]

    def count_by_unit(self, annotations: Mask) -> Indices:
        return np.bincount(self.rows[annotations], minlength=len(self.units))


class _Copy:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.index: Index | None = None
        self.seen: dict[int, tuple[int, Indices]] = {}


@lru_cache(maxsize=PROJECTS_KEPT)
def _copy(project_id: int, seed: int) -> _Copy:
    """The seed tells apart two projects that had the same id in different databases."""
    return _Copy()


@prepared
def _marks() -> QuerySet[Project, tuple[int, int, int, int]]:
    project = Project.objects.filter(pk=Slot("id"))
    return project.values_list(
        "units_version", "answers_version", "last_annotation", "last_resolution"
    )


def index_of(project: Project) -> Index:
    """Not for use inside a transaction that has written units or answers, and may roll back."""
    copy = _copy(project.id, project.seed)
    with copy.lock:
        marks = _marks().first(id=project.id)
        if marks is None:
            raise NotFound("There is no such project.")
        units_version, answers_version, last_annotation, last_resolution = marks
        old = copy.index
        if old and old.units.version == units_version:
            units = old.units
        else:
            units = UnitIndex(project, units_version)
        if old and old.answers.version == answers_version:
            answers = old.answers.through(last_annotation)
        else:
            answers = AnswerIndex.empty(project, answers_version).through(last_annotation)
        decided = old.resolutions if old else ResolutionIndex(project.id, 0, {})
        decided = decided.through(last_resolution)
        if not (
            old and units is old.units and answers is old.answers and decided is old.resolutions
        ):
            # A unit that was split or merged has taken its skips with it.
            rows = units.rows_of(answers["unit"])
            old = copy.index = Index(units, answers, decided, rows, answers.counted() & (rows >= 0))
        return old


def seen_units(project: Project, reader: Annotator) -> Indices:
    """The ids of the units on which the reader has been shown other people's answers."""
    seen = _copy(project.id, project.seed).seen
    through, units = seen.get(reader.id, (0, np.arange(0)))
    if through < reader.last_seen:
        new = SeenUnit.objects.filter(annotator=reader, id__range=(through + 1, reader.last_seen))
        units = np.append(units, np.array(new.values_list("unit", flat=True), dtype=np.int64))
        seen[reader.id] = (reader.last_seen, units)
    return units
