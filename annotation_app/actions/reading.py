"""Opens a document in reading mode."""

from typing import Any

import numpy as np
from django.utils import timezone

from annotation_app.access import Visit
from annotation_app.actions.disclosure import disclose_some
from annotation_app.actions.queue import LEASE
from annotation_app.actions.suggestions import suggestions_for
from annotation_app.database import locked, update_row
from annotation_app.models import Annotator, Unit
from annotation_app.queries.assignments import for_client
from annotation_app.queries.browsing import CorpusView
from annotation_app.queries.pool import UNRESERVED
from annotation_app.queries.reading import document_for, document_in


def show_document(*, visit: Visit, document_id: int) -> tuple[CorpusView, dict[str, Any]]:
    visit.require_browsing()
    document, view = document_in(visit.project, document_id), CorpusView(visit)
    if visit.reviews:
        shown = np.asarray(view.index.units.documents == document.id) & ~view.withheld
        disclose_some(visit=visit, index=view.index, units=shown)
    return view, document_for(view, document)


def start_reading(*, visit: Visit, document_id: int) -> dict[str, Any]:
    """The document, with suggestions on the units that the reader can answer."""
    view, document = show_document(visit=visit, document_id=document_id)
    units = {unit["id"]: unit for unit in document["units"] if unit["open"]}
    if not units:
        return document
    rows = dict(zip(units, view.index.units.rows_of(list(units)).tolist(), strict=True))
    proposed = {unit: view.guesses.suggestion(row) for unit, row in rows.items()}
    with locked(visit.project.id):
        lease = timezone.now() + LEASE
        update_row(Annotator, visit.as_annotator().id, reading_id=document_id, lease_until=lease)
        allowed = Unit.objects.filter(UNRESERVED, document=document_id).values_list("id", flat=True)
        proposed = {unit: proposed[unit] for unit in allowed if unit in proposed}
        suggestions = suggestions_for(proposed, view.guesses.iteration)
    for unit, suggestion in suggestions.items():
        units[unit]["suggestion"] = for_client(suggestion.answer, view.codebook)
        units[unit]["suggestion_id"] = suggestion.id
    return document
