"""Units in their context, with everyone's answers and the points on which these differ."""

from typing import Any

import numpy as np

from annotation_app.codebook import LayerLabels
from annotation_app.index import Mask
from annotation_app.layers.points import Point
from annotation_app.models import Assignment, Resolution
from annotation_app.queries.assignments import describe
from annotation_app.queries.disputes import Disputes
from annotation_app.queries.unit_rows import with_answers
from ml_service.data import Indices

Row = dict[str, Any]


def side_by_side(disputes: Disputes, rows: Indices, annotations: Mask | None = None) -> list[Row]:
    """With the standing answers and the skips, or else with just those `annotations`.

    The rows must have been disclosed to the reader.
    """
    view, index = disputes.view, disputes.index
    units = index.units.among(index.units.ids[rows])
    if annotations is None:
        annotations = disputes.standing | (index.counted & index.answers["skipped"])
    given = dict(disputes.by_unit(units, annotations & ~index.answers["passed_over"]))
    decisions = (index.resolutions.by_unit.get(unit) for unit in index.units.ids[rows].tolist())
    stored = Resolution.objects.filter(id__in=[each.id for each in decisions if each])
    resolved = {each.unit_id: each for each in stored.select_related("reviewer")}
    found = []
    for row, unit in zip(rows.tolist(), with_answers(view, rows, annotations), strict=True):
        # A resolution outlasts bulk work that has been undone.
        seat = Assignment.objects.filter(unit=unit["id"]).values_list("id", flat=True).first()
        passage = seat and describe(seat, view.project)
        if passage:
            places = given.get(row, [])
            people = index.answers["annotator"][np.array(places, dtype=np.int64)].tolist()
            layers = disputes.layers(disputes.contents(places), disputes.resolution(row))
            points = [p for layer, _, each in layers for p in _listed(each, layer, people)]
            found.append(passage | unit | {"points": points, "decision": resolved.get(unit["id"])})
    return found


def _listed(points: list[Point], layer: LayerLabels, people: list[int]) -> list[Row]:
    order = {label: place for place, label in enumerate(layer.labels)}
    return [
        {
            "layer": layer.id,
            "label": point.label,
            "start": point.mark[0] if point.mark[1] else None,
            "end": point.mark[1] or None,
            "yes": [people[place] for place in point.yes],
            "no": [people[place] for place in point.no],
            "majority": point.majority,
            "agreed": point.agreed,
            "kept": point.kept,
        }
        for point in sorted(points, key=lambda each: (*each.mark[:2], order[each.label]))
    ]
