"""A reviewer's decisions on units, and passing a unit on to be decided."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from django.utils import timezone

from annotation_app.access import Visit
from annotation_app.actions.disclosure import disclose_some, record_seen
from annotation_app.actions.jobs import request_job
from annotation_app.actions.members import name_in_project
from annotation_app.actions.showing import show_units
from annotation_app.database import insert_rows, locked
from annotation_app.errors import Conflict, Forbidden, NotFound, Refusal
from annotation_app.index import Content
from annotation_app.layers import KINDS
from annotation_app.layers.checking import checked_answer
from annotation_app.layers.kind import Value
from annotation_app.layers.points import settlement
from annotation_app.models import Annotator, JobKind, Project, Resolution
from annotation_app.queries.browsing import CorpusView
from annotation_app.queries.disputes import Cause, Disputes


def adjudication_queue(
    *, visit: Visit, cause: Cause | None, label: int | None, skip: Sequence[int], limit: int
) -> dict[str, Any]:
    disputes = Disputes(CorpusView(visit))
    rows, ids = disputes.queue(cause, label), disputes.index.units.ids
    units = show_units(disputes, rows[~np.isin(ids[rows], skip)][:limit])
    return {
        "total": len(rows),
        "counts": {name: int(each.sum()) for name, each in disputes.causes.items()}
        | {"all": len(disputes.queue(None)), "resolved": int(disputes.index.resolved.sum())},
        "withheld": int(disputes.view.withheld.sum()),
        "units": _with_causes(disputes, units),
    }


def unit_to_review(*, visit: Visit, unit_id: int) -> dict[str, Any]:
    disputes = Disputes(CorpusView(visit))
    row = answered_row(disputes, unit_id)
    return _with_causes(disputes, show_units(disputes, np.array([row])))[0]


def _with_causes(disputes: Disputes, units: list[dict[str, Any]]) -> list[dict[str, Any]]:
    project, ids = disputes.view.project, [unit["id"] for unit in units]
    escalations = project.escalations.filter(unit__in=ids, open=True).select_related("author")
    doubts = project.doubts.filter(unit__in=ids).order_by("-strength")
    return [
        unit
        | {
            "causes": [cause for cause, holds in disputes.causes.items() if holds[row]],
            "in_sample": disputes.in_sample[row],
            "escalations": [each for each in escalations if each.unit_id == unit["id"]],
            "doubts": [each for each in doubts if each.unit_id == unit["id"]]
            if disputes.causes["doubted"][row]
            else [],
        }
        for unit, row in zip(units, disputes.index.units.rows_of(ids), strict=True)
    ]


def resolve(
    *,
    visit: Visit,
    unit_id: int,
    answer: Mapping[str, Value],
    schema_version: int,
    base: int | None,
    last_annotation: int | None = None,
    note: str = "",
) -> int:
    """`base` is the resolution that was shown, and `last_annotation` the newest answer."""
    disputes = Disputes(CorpusView(visit))
    row, index, codebook = answered_row(disputes, unit_id), disputes.index, disputes.view.codebook
    if not answer or schema_version > codebook.version:
        raise Refusal("Give an answer, and the version of the schema that was shown.")
    unit = index.units.among([unit_id])
    disclose_some(visit=visit, index=index, units=unit)
    contents = disputes.contents(dict(disputes.by_unit(unit)).get(row, []))
    offsets = range(index.units.starts[row], index.units.ends[row])
    cleaned = checked_answer(answer, codebook, schema_version, offsets, *_values(contents))
    decided, earlier = {}, disputes.resolution(row)
    for place, layer in enumerate(codebook.layers):
        kind, readings = KINDS[layer.kind], [disputes.read(content)[place] for content in contents]
        if layer.key in cleaned:
            kept = kind.marks(kind.read(cleaned[layer.key], layer, schema_version))
            decided[layer.key] = settlement(readings, kept, layer)
        elif before := earlier and disputes.read(earlier)[place]:
            decided[layer.key] = settlement(readings, kind.marks(before), layer, before.unknown)

    with locked(visit.project.id) as project:
        reviewer = name_in_project(project=project, user=visit.user)
        newest = Resolution.objects.filter(unit=unit_id).order_by("id").last()
        if newest and (newest.reviewer_id, newest.answer, newest.note) == (
            reviewer.id,
            decided,
            note,
        ):
            if base != newest.id:
                return newest.id  # A retry.
        elif base != (newest and newest.id):
            name = newest.reviewer.name if newest else "Someone"
            raise Conflict(f"{name} has resolved this unit meanwhile. Their decision stands.")
        seen = min(index.answers.last, last_annotation or index.answers.last)
        add_resolutions(project, reviewer, {unit_id: decided}, schema_version, seen, note)
        project.escalations.filter(unit=unit_id).update(open=False)
        record_seen(project, reviewer, index, unit)
        return project.last_resolution


def escalate(*, visit: Visit, unit_id: int, note: str = "") -> None:
    answered_row(Disputes(CorpusView(visit)), unit_id)
    with locked(visit.project.id) as project:
        author = name_in_project(project=project, user=visit.user)
        project.escalations.update_or_create(
            unit_id=unit_id, author=author, open=True, defaults={"note": note}
        )


def answered_row(disputes: Disputes, unit_id: int) -> int:
    index = disputes.index
    row = int(index.units.rows_of([unit_id])[0])
    if row < 0:
        raise NotFound("This project has no such unit. It may have been split or merged.")
    if disputes.view.withheld[row]:
        raise Forbidden("You may still be asked to answer this unit, so its answers are withheld.")
    if not (index.resolved[row] or (index.counted & (index.rows == row)).any()):
        raise Conflict("Nobody has answered this unit yet.")
    return row


def add_resolutions(
    project: Project,
    reviewer: Annotator,
    answers: Mapping[int, Mapping[str, Value]],
    schema_version: int,
    last_annotation: int,
    note: str = "",
    *,
    copied: bool = False,
) -> None:
    """By unit. The caller holds the project's lock."""
    ids = insert_rows(
        Resolution,
        ["unit_id", "answer"],
        [(unit, json.dumps(answer)) for unit, answer in answers.items()],
        reviewer_id=reviewer.id,
        note=note,
        copied=copied,
        schema_version=schema_version,
        last_annotation=last_annotation,
        created_at=timezone.now(),
    )
    if not ids:
        return
    project.last_resolution = ids[-1]
    project.save(update_fields=["last_resolution"])
    trained = project.iterations.order_by("-number").values_list("created_at", flat=True).first()
    if trained:
        news = Resolution.objects.filter(reviewer__project=project, created_at__gt=trained)
        if news[project.batch_size - 1 :].exists():
            request_job(project=project, kind=JobKind.ITERATION)


def _values(contents: Sequence[Content]) -> list[dict[str, Value]]:
    return [json.loads(content.text) for content in contents]
