"""A whole document, for reading mode."""

from collections import Counter
from typing import Any

import numpy as np
from django.utils import timezone

from annotation_app.errors import NotFound
from annotation_app.index import Mask, seen_units
from annotation_app.models import Annotator, Assignment, Document, Project, State
from annotation_app.queries.browsing import CorpusView
from annotation_app.queries.corpus import documents_of, sampled_documents
from annotation_app.queries.pool import COMPLETE, has_room
from annotation_app.queries.queue import must_practise
from annotation_app.queries.rounds import current_round, taken_in
from annotation_app.queries.unit_rows import with_answers


def document_in(project: Project, document_id: int) -> Document:
    document = documents_of(project).filter(pk=document_id).first()
    if document is None:
        raise NotFound("This project has no such document.")
    return document


def open_to_reader(view: CorpusView) -> Mask:
    """The units on which a first answer from the reader would count."""
    project, index, reader = view.project, view.index, view.visit.annotator
    if not (reader and reader.codes and project.started_at and _may_take_work(project, reader)):
        return np.zeros(len(index.units), dtype=np.bool_)
    waiting = Assignment.objects.filter(
        COMPLETE, project=project, state__in=[State.OPEN, State.CLAIMED]
    )
    seats = list(waiting.values_list("unit", "annotator"))
    free = index.units.among([unit for unit, holder in seats if holder in (None, reader.id)])
    unqueued = has_room(project, index) & ~index.units.among([unit for unit, _ in seats])
    return (
        (free | unqueued)
        & ~index.units_with(view.own & ~index.answers["check"])
        & ~index.units.among(seen_units(project, reader))
    )


def _may_take_work(project: Project, reader: Annotator) -> bool:
    plan = current_round(project)
    if must_practise(project, reader) or not plan.includes(reader.id):
        return False
    return not plan.limits or taken_in(plan, (State.ANSWERED,))[reader.id] < plan.limits[reader.id]


def document_for(view: CorpusView, document: Document) -> dict[str, Any]:
    index = view.index
    rows = np.flatnonzero(index.units.documents == document.id)
    is_open = open_to_reader(view)[rows].tolist()
    is_fixed = index.units_with(index.counted & index.answers["answered"])[rows].tolist()
    units = [
        unit | {"open": opens, "boundaries_fixed": fixed, "suggestion": None, "suggestion_id": None}
        for unit, opens, fixed in zip(with_answers(view, rows), is_open, is_fixed, strict=True)
    ]
    meta = document.meta if view.with_metadata[rows].any() else {}
    return vars(document) | {"meta": meta, "units": units}


def being_read(project: Project, reader: Annotator | None) -> Counter[int]:
    """How many of the reader's colleagues have each document open."""
    others = project.annotators.filter(codes=True, lease_until__gt=timezone.now())
    return Counter(other.reading_id for other in others if other.reading_id and other != reader)


def next_to_read(view: CorpusView, after: int) -> int | None:
    """The next document, going round, with units for the reader that colleagues are not at."""
    project, reader = view.project, view.visit.annotator
    documents = np.unique(view.index.units.documents[open_to_reader(view)])
    if project.sample_id:
        documents = np.intersect1d(documents, sampled_documents(project.sample_id))
    readers = being_read(project, reader)
    busy = [document for document, count in readers.items() if count >= project.overlap]
    documents = np.setdiff1d(documents, [*busy, after])
    if not len(documents):
        return None
    return int(documents[np.searchsorted(documents, after) % len(documents)])
