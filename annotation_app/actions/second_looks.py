"""Sends answers back to their authors after a rule, or after a label has been split."""

from typing import Any, Literal

import numpy as np
from django.db.models import Count, QuerySet

from annotation_app.access import Visit
from annotation_app.actions.disclosure import record_seen
from annotation_app.database import chunks, locked
from annotation_app.errors import Conflict, NotFound
from annotation_app.index import Mask, index_of
from annotation_app.models import Assignment, Project, SecondLook
from annotation_app.queries.browsing import CorpusView
from annotation_app.queries.contents import marks_of, varying, with_labels

Affected = Literal["given", "disagreed"]


def preview(*, visit: Visit, label: int, which: Affected) -> dict[str, int]:
    """Withheld units are sent back too, but counting them would tell how they were answered."""
    view = CorpusView(visit)
    index = view.index
    answers = _affected(view, label, which) & ~index.of_units(view.withheld)
    sent = answers & _by_coders(view)
    return {
        "units": int(index.units_with(sent).sum()),
        "answers": int(sent.sum()),
        "left_out": int((answers & ~sent).sum()),
        "withheld": int(view.withheld.sum()),
    }


def send_back(*, visit: Visit, label: int, which: Affected, reason: str) -> SecondLook:
    """An answer that is waiting for an earlier request gets the newer reason."""
    index_of(visit.project)  # Most of its loading need not hold the lock.
    with locked(visit.project.id) as project:
        view = CorpusView(visit)
        sent = _affected(view, label, which) & _by_coders(view)
        assignments = view.index.answers["assignment"][sent].tolist()
        if not assignments and not view.withheld.any():
            raise Conflict("Nobody who codes in this project has such an answer.")
        request = project.second_looks.create(
            label_id=label, reason=reason, answers=len(assignments)
        )
        for some in chunks(assignments, 10_000):
            Assignment.objects.filter(id__in=some).update(second_look=request)
        # Being sent back hints at what a colleague said, even if the request is cancelled later.
        authors = view.index.answers["annotator"]
        for author in project.annotators.filter(id__in=np.unique(authors[sent]).tolist()):
            record_seen(
                project, author, view.index, view.index.units_with(sent & (authors == author.id))
            )
        project.log.create(
            by=visit.user.username, action="second_look", details={"second_look": request.id}
        )
        return request


def cancel(*, project: Project, request_id: int) -> None:
    """The answers that have been looked at again stay as they are now."""
    with locked(project.id):
        request = project.second_looks.filter(pk=request_id).first()
        if request is None:
            raise NotFound("This project has no such request.")
        request.answers -= _waiting(project).filter(second_look=request).update(second_look=None)
        request.save()


def requests_of(visit: Visit) -> list[dict[str, Any]]:
    """Newest first. A reader from whom answers are withheld is only told whether any are left."""
    project = visit.project
    left = dict(_waiting(project).values_list("second_look").annotate(Count("id")))
    counted = not CorpusView(visit).withheld.any()
    return [
        vars(each)
        | {"answers": each.answers if counted else None}
        | {"left": left.get(each.id, 0) if counted else None, "done": each.id not in left}
        for each in project.second_looks.order_by("-id")[:100]
    ]


def _waiting(project: Project) -> QuerySet[Assignment]:
    return Assignment.objects.filter(annotator__project=project, second_look__isnull=False)


def _affected(view: CorpusView, label: int, which: Affected) -> Mask:
    """Everyone's complete answers to the units that anyone, or not everyone, gave the label."""
    index, answers = view.index, view.index.answers
    complete = index.complete
    if which == "given":
        gave = with_labels(index, view.stored_ids(label))
        units = index.units_with(index.counted & answers["answered"] & gave)
    else:
        layer = view.layer_of(label)
        said = marks_of(index, view.codebook, layer, layer.successors[label], complete)
        units = varying(index.rows[complete], said, len(index.units))
    return np.asarray(complete & index.of_units(units))


def _by_coders(view: CorpusView) -> Mask:
    coders = view.project.annotators.filter(codes=True).values_list("id", flat=True)
    return np.isin(view.index.answers["annotator"], list(coders))
