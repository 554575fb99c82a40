"""Which of other people's answers a reader has seen, and which they must not see yet."""

import numpy as np
from django.db.models import Exists, OuterRef, QuerySet

from annotation_app.database import Slot, prepared
from annotation_app.index import Index, Mask, index_of, seen_units
from annotation_app.models import Annotator, Assignment, Project, SeenUnit, State
from annotation_app.queries.pool import unfinished


def seen_by(reader: int | Slot, unit: str) -> Exists:
    """The reader has been shown someone else's answer to the unit in the field `unit`."""
    return Exists(SeenUnit.objects.filter(annotator=reader, unit=OuterRef(unit)))


def has_seen(reader: Annotator, unit_id: int) -> bool:
    return reader.last_seen > 0 and SeenUnit.objects.filter(annotator=reader, unit=unit_id).exists()


def withheld_from(reader: Annotator | None, project: Project) -> set[int]:
    """Read it after the answers that it is to guard, so that it knows of them all."""
    if not (reader and (reader.codes or tests_due(reader))):
        return set()
    index = index_of(project)
    return set(index.units.ids[withheld_in(index, reader, project)].tolist())


def withheld_in(index: Index, reader: Annotator | None, project: Project) -> Mask:
    withheld = index.units.among(tests_due(reader) if reader else [])
    if reader and reader.codes:
        withheld |= awaiting_an_answer_from(reader, project, index)
    return withheld


@prepared
def _due() -> QuerySet[Assignment, tuple[int]]:
    return Assignment.objects.filter(annotator=Slot("reader"), state=State.DUE).values_list("unit")


def tests_due(reader: Annotator) -> list[int]:
    """Their units."""
    return [unit for (unit,) in _due().rows(reader=reader.id)]


def answered_by_others(index: Index, reader: Annotator) -> Mask:
    others = index.units_with(index.counted & (index.answers["annotator"] != reader.id))
    return np.asarray(others | index.resolved)


def askable(project: Project, index: Index, units: Mask) -> Mask:
    """Those of the units that someone who codes has not answered, skipped or seen answered."""
    done, found = index.counted & ~index.answers["check"], np.zeros_like(units)
    for coder in project.annotators.filter(codes=True):
        if not (units & ~found).any():
            break
        met = index.units_with(done & (index.answers["annotator"] == coder.id))
        found |= units & ~met & ~index.units.among(seen_units(project, coder))
    return found


def awaiting_an_answer_from(reader: Annotator, project: Project, index: Index) -> Mask:
    """The units that others have answered, and that the reader may still be asked if they code."""
    answers = index.answers
    own = index.counted & (answers["annotator"] == reader.id)
    own &= answers["answered"] & ~answers["check"]
    # Their own bulk work can be undone, and the unit then asked of them after all.
    in_bulk = index.units_with(own & (answers["bulk_edit"] > 0))
    return (
        answered_by_others(index, reader)
        & (unfinished(project, index) | in_bulk)
        & (in_bulk | ~index.units_with(own))
        & ~index.units.among(seen_units(project, reader))
    )
