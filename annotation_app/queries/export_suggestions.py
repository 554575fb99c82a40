"""The suggestions that an export can add to its units, in the first labels layer."""

from django.db.models import QuerySet

from annotation_app.codebook import LayerLabels
from annotation_app.formats import UnitRecord
from annotation_app.layers import KINDS
from annotation_app.models import Suggestion, Unit

Suggested = tuple[dict[str, object], int | None]
"""The main layer's stored value, and the number of the iteration. None for an import."""


def suggestions_of(units: QuerySet[Unit], layer: LayerLabels) -> dict[int, Suggested]:
    """Each unit's latest."""
    stored = Suggestion.objects.filter(unit__in=units.values("id")).order_by("id")
    return {
        unit: (answer[layer.key], number)
        for unit, answer, number in stored.values_list("unit", "answer", "iteration__number")
        if layer.key in answer
    }


def add_suggestion(unit: UnitRecord, suggested: Suggested, layer: LayerLabels) -> None:
    stored, iteration = suggested
    value = KINDS[layer.kind].updated(stored, layer)
    unit.suggested = layer.named(value["labels"])
    scores = {layer.paths[e["label"]]: e["score"] for e in value.get("scores", ()) if e["score"]}
    unit.scores = unit.scores or scores or None
    unit.provenance["suggested_by"] = "import" if iteration is None else f"iteration {iteration}"
