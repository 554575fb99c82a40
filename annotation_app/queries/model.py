"""The newest model: its figures label by label, and what more answers would bring."""

from typing import Any

from annotation_app.index import index_of
from annotation_app.models import Annotator, Iteration, Project
from annotation_app.queries.blindness import withheld_from
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.corpus import unit_count
from annotation_app.queries.reference import reference_sample
from ml_service.data import Estimate
from ml_service.forecast import forecast

_TOO_NEW = Estimate(None, reason="The label was added after the last training.")
UNTRAINED = dict.fromkeys(("auc", "precision", "recall", "f1"), _TOO_NEW)


def model_of(project: Project, reader: Annotator | None) -> dict[str, Any]:
    iterations = list(project.iterations.defer("spares").order_by("number"))
    latest = iterations[-1] if iterations else None
    scores = latest.scores if latest else {}
    words_withheld = latest is not None and _words_could_tell(project, reader, latest)
    # Scores from another layer, recipe or basis are not points of the same curve.
    curve = [
        (iteration.answered_units, Estimate(**iteration.evaluation["f1"]))
        for iteration in iterations
        if latest
        and (iteration.leading_layer, iteration.recipe) == (latest.leading_layer, latest.recipe)
        and iteration.evaluation["basis"] == latest.evaluation["basis"]
    ]
    layers = []
    for layer in codebook_of(project).in_use:
        if overall := scores.get(layer.key):
            labels = [
                vars(layer.labels[label])
                | overall["labels"].get(str(label), UNTRAINED)
                | ({"words": []} if words_withheld else {})
                for label in layer.active
            ]
            about = {"id": layer.id, "name": layer.name, "kind": layer.kind}
            layers.append(overall | about | {"labels": labels})
    return {
        "embeddings": project.embeddings if project.wants_embeddings else "off",
        "embedded": latest is not None and latest.embedded,
        "forecast": forecast(curve, unit_count(project) - (latest.answered_units if latest else 0)),
        "words_withheld": words_withheld,
        "layers": layers,
    }


def _words_could_tell(project: Project, reader: Annotator | None, latest: Iteration) -> bool:
    """A label's words come from its answers, so they give away those that were trained on."""
    withheld = withheld_from(reader, project)
    if withheld and latest.evaluation["basis"] == "reference":
        withheld -= reference_sample(project, index_of(project)).weights.keys()
    return bool(withheld)
