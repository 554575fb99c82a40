"""The cases that a team has drawn for discussion."""

from collections import Counter
from typing import Any

import numpy as np

from annotation_app.models import Case, Outcome
from annotation_app.queries.blindness import askable
from annotation_app.queries.browsing import CorpusView
from annotation_app.queries.disputes import Disputes
from annotation_app.queries.pool import unfinished
from ml_service.data import Indices


def cases_in(view: CorpusView) -> dict[int, list[Case]]:
    """By today's label, without those on units that are withheld from the reader."""
    cases = list(view.project.cases.select_related("round").order_by("id"))
    rows = view.index.units.rows_of([case.unit_id for case in cases])
    found: dict[int, list[Case]] = {}
    for case, row in zip(cases, rows, strict=True):
        layer = view.codebook.layer_of(case.label_id)
        if layer and row >= 0 and not view.withheld[row]:
            found.setdefault(layer.successors[case.label_id], []).append(case)
    return found


def topics_of(view: CorpusView) -> list[dict[str, Any]]:
    """The labels that have cases, those with the most open ones first."""
    reader, topics = view.visit.annotator, []
    answered = set(view.project.cases.filter(reasons__author=reader).values_list("id", flat=True))
    for label, cases in cases_in(view).items():
        outcomes = Counter(case.outcome for case in cases)
        waiting = [case for case in cases if case.outcome == Outcome.OPEN]
        topics.append(
            {name: outcomes[name] for name in Outcome.values}
            | {"label": label, "returned": sum(case.times_parked > 0 for case in waiting)}
            | {"without_my_reason": sum(not reader or case.id not in answered for case in waiting)}
        )
    return sorted(topics, key=lambda topic: -topic["open"])


def drawable(disputes: Disputes, label: int) -> Indices:
    """The rows with an open disagreement about the label that can be shown to the whole team."""
    view, index = disputes.view, disputes.index
    layer = view.layer_of(label)
    taken = [case.unit_id for case in cases_in(view).get(layer.successors[label], ())]
    taken += view.project.known_answers.values_list("unit", flat=True)
    barred = index.units.among(taken) | askable(
        view.project, index, unfinished(view.project, index)
    )
    family = layer.family(layer.successors[label])
    rows = [row for row, labels in disputes.undecided.items() if not family.isdisjoint(labels)]
    return np.array([row for row in rows if not barred[row]], dtype=np.int64)
