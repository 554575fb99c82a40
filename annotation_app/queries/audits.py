"""The precision that an audit has found."""

from typing import Any

import numpy as np

from annotation_app.index import Index, Mask
from annotation_app.models import Audit, Project, State
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.verdicts import Verdicts, model_checks
from ml_service.autocode.binomial import exact_share
from ml_service.autocode.ladder import Result, Results
from ml_service.data import Estimate

Row = dict[str, Any]


def audited(project: Project, index: Index, audit: Audit) -> Row:
    layer = codebook_of(project).main
    labels = list(layer.labels)
    cases = [(unit, label) for unit, label in audit.cases if label in layer.successors]
    units = np.array([unit for unit, _ in cases], dtype=np.int64)
    columns = np.array([labels.index(layer.successors[x]) for _, x in cases], dtype=np.int64)
    results = Verdicts(project, index, units, labels).results(units, columns)
    results[index.units.rows_of(units) < 0] = Result.WRONG
    queued = model_checks(project, State.OPEN, State.CLAIMED)
    return vars(audit) | {
        "size": len(cases),
        "queued": len(queued.intersection(cases)),
        "disputed": int((results == Result.DISPUTED).sum()),
        "precision": _precision(results, results >= 0),
        "labels": [
            {"label": labels[column], "path": layer.paths[labels[column]]}
            | {"precision": _precision(results, columns == column)}
            for column in np.unique(columns).tolist()
        ],
    }


def _precision(results: Results, among: Mask) -> Estimate:
    """A disputed case counts against it until it is adjudicated."""
    checked = results[among & (results != Result.UNCHECKED)]
    right = int((checked == Result.RIGHT).sum())
    return exact_share(right, len(checked), none="None of the cases has been checked yet.")
