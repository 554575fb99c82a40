"""What the newest model makes of the units that nobody had answered, outside the reserve."""

import io
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from annotation_app.index import Index
from annotation_app.layers.kind import Value
from annotation_app.models import Guesses, Project
from annotation_app.queries.pool import reserved
from ml_service.data import Indices

UNTESTED = 255
"""In place of a percentage, while the model's order is a help but its probabilities are made up."""


@dataclass(frozen=True)
class Ranking:
    """For some units, their likeliest labels, best first."""

    units: Indices
    labels: Indices
    columns: NDArray[np.uint16]
    """Units by ranks: a place in `labels`."""
    percents: NDArray[np.uint8]
    ticked: NDArray[np.bool_]

    def to_bytes(self) -> bytes:
        file = io.BytesIO()
        np.savez(file, **vars(self))
        return file.getvalue()

    def suggestion(self, place: int) -> Value:
        labels = self.labels[self.columns[place]]
        scores = [None if p == UNTESTED else p / 100 for p in self.percents[place].tolist()]
        return {
            "labels": sorted(labels[self.ticked[place]].tolist()),
            "scores": [list(pair) for pair in zip(labels.tolist(), scores, strict=True)],
        }


class CurrentGuesses:
    def __init__(self, project: Project, index: Index) -> None:
        stored = Guesses.objects.filter(layer__project=project).order_by("layer")
        rows = list(stored.values_list("id", "layer", "iteration"))
        self.iteration = rows[0][2] if rows else None
        self.by_layer: dict[int, tuple[Ranking, Indices]] = {}
        """Each layer's ranking, and for each unit of the index its place there, or -1."""
        held_back = reserved(project, index)
        for stored_id, layer, _ in rows:
            if ranking := _load(stored_id, project.seed):
                of_units = index.units.rows_of(ranking.units)
                places = np.full(len(index.units), -1)
                places[of_units[of_units >= 0]] = np.flatnonzero(of_units >= 0)
                self.by_layer[layer] = (ranking, np.where(held_back, -1, places))

    def suggestion(self, row: int) -> dict[str, Any] | None:
        """In the form in which suggestions are stored."""
        return {
            str(layer): ranking.suggestion(places[row])
            for layer, (ranking, places) in self.by_layer.items()
            if places[row] >= 0
        } or None


@lru_cache(maxsize=12)
def _load(stored_id: int, seed: int) -> Ranking | None:
    """None if a newer model has just replaced it."""
    for content in Guesses.objects.filter(pk=stored_id).values_list("arrays", flat=True):
        arrays = np.load(io.BytesIO(content))
        return Ranking(*(arrays[field.name] for field in fields(Ranking)))
    return None
