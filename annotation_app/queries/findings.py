"""The stored findings for one layer, and for one metadata field."""

from typing import Any

from annotation_app.errors import NotFound
from annotation_app.models import JobKind, Project
from annotation_app.queries.analyses import analysis_of

Row = dict[str, Any]


def findings_of(project: Project, *, layer: int | None = None, field: str | None = None) -> Row:
    """Labels have the names that they had when the findings were computed."""
    result, state = analysis_of(project, JobKind.FINDINGS)
    if result is None:
        return state | {"result": None}
    found = next((each for each in result["layers"] if layer in (None, each["layer"])), None)
    if found is None:
        raise NotFound("The findings have no such layer.")
    groups = {each["field"]: each["groups"] for each in found["fields"]}
    if field is not None and field not in groups:
        raise NotFound(f"The findings are not compared across “{field}”.")
    layers = [{"id": each["layer"], "name": each["name"]} for each in result["layers"]]
    chosen = {"layers": layers, "compared_across": list(groups), "groups": groups.get(field, [])}
    return state | {"result": result | found | chosen}


def prevalence_rows(result: Row) -> list[Row]:
    """A row for each label in the whole corpus, then for each label in each of its `groups`."""
    paths = {label["id"]: label["path"] for label in result["labels"]}
    whole = {"value": None, "units": result["units"], "labels": result["labels"]}
    return [
        {"label": paths[label["id"]], "group": group["value"], "units": group["units"]}
        | {key: label.get(key) for key in ("prevalence", "difference", "sample_alone")}
        | {"uncorrected": label["counted"]}
        for group in (whole, *result["groups"])
        for label in group["labels"]
    ]
