"""Where a project's auto-coding stands: the newest frozen model, and what has been applied."""

from typing import Any

import numpy as np

from annotation_app.index import Index, index_of
from annotation_app.models import JobKind, Project
from annotation_app.queries.audits import audited
from annotation_app.queries.auto_codes import AutoCodes, answered
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.frozen import is_outdated, newest_model
from annotation_app.queries.jobs import latest_job

Row = dict[str, Any]


def status_of(project: Project) -> Row:
    # The job comes first, so that whoever sees it finished also sees what it did.
    job = latest_job(project, JobKind.FREEZING, JobKind.AUTO_CODING, JobKind.NEW_UNITS)
    project.refresh_from_db()
    index, model = index_of(project), newest_model(project)
    newest = model and vars(model) | {
        "outdated": is_outdated(model, codebook_of(project).main),
        "answers_since": int(
            (index.complete & (index.answers["id"] > model.last_annotation)).sum()
        ),
        "units_since": int((index.units.ids > model.last_unit).sum()),
    }
    return {"job": job, "model": newest, "applied": _applied(project, index)}


def _applied(project: Project, index: Index) -> Row | None:
    codes = AutoCodes(project, index)
    if (coding := codes.coding) is None:
        return None
    layer, table, ids = codes.layer, codes.table, index.units.ids
    stands = np.append(codes.standing, False)[index.units.rows_of(table["unit"])]
    counts = dict.fromkeys(layer.labels, 0)
    for stored, count in np.array(np.unique(table["label"][stands], return_counts=True)).T.tolist():
        if label := layer.successors.get(stored):
            counts[label] += count
    return vars(coding) | {
        "model": coding.model,
        "units": int(codes.standing.sum()),
        "move_only": int((codes.standing & codes.having_a_move_alone()).sum()),
        "settled": int(codes.settled.sum()),
        "overruled": int(codes.overruled.sum()),
        "answered_since": int((codes.having & answered(index)).sum()),
        "new_coded": int((codes.standing & (ids > coding.model.last_unit)).sum()),
        "new_units": int(((ids > coding.last_unit) & ~answered(index)).sum()),
        "outdated": is_outdated(coding.model, layer),
        "labels": [
            {"label": label, "path": layer.paths[label], "units": count}
            for label, count in counts.items()
            if count
        ],
        "audits": [
            audited(project, index, audit)
            | {"uncovered": int((codes.standing & (ids > audit.last_unit)).sum())}
            for audit in coding.audits.order_by("-id")
        ],
    }
