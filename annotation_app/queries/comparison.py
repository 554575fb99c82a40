"""The annotators' models against each other, flagged by the project's current limit."""

from typing import Any, get_args

from annotation_app.models import Annotator, JobKind, Project
from annotation_app.queries.analyses import analysis_of
from annotation_app.queries.blindness import withheld_from
from annotation_app.queries.codebook import codebook_of
from ml_service.data import Estimate
from ml_service.drops import Standing, standing

Row = dict[str, Any]


def comparison_of(project: Project, reader: Annotator | None) -> Row:
    result, state = analysis_of(project, JobKind.COMPARISON)
    if result is None:
        return state | {"limit": project.drop_limit, "result": None}
    layer, names = codebook_of(project).main, dict(project.annotators.values_list("id", "name"))
    # A model's words come from its annotator's answers, and would give some of them away.
    withheld = bool(withheld_from(reader, project))
    labels = [
        {"id": label, "name": layer.labels[label].name, "path": layer.paths[label]}
        | {"parent": layer.parents[label], "words": [] if withheld else stored["words"]}
        | _judged(stored["cells"], project.drop_limit)
        for label in layer.active
        if (stored := result["labels"].get(str(label)))
    ]
    people = [each | {"name": names.get(each["id"], "")} for each in result["annotators"]]
    shown = {"labels": labels, "annotators": people, "words_withheld": withheld}
    return state | {"limit": project.drop_limit, "result": result | shown}


def _judged(cells: list[Row], limit: float) -> Row:
    judged = [
        cell | {"standing": cell["drop"] and standing(Estimate(**cell["drop"]), limit)}
        for cell in cells
    ]
    found = {cell["standing"] for cell in judged}
    worst = next((each for each in get_args(Standing) if each in found), "undefined")
    return {"cells": judged, "standing": worst}
