"""A frozen model's proposals, and what the answers so far show about them."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from annotation_app.codebook import LayerLabels
from annotation_app.errors import Conflict
from annotation_app.index import Index, Mask, index_of
from annotation_app.models import FrozenFiles, FrozenModel, Project
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.verdicts import Verdicts
from ml_service.autocode.coding import Codes, Guarantee, codes, guarantees
from ml_service.autocode.ladder import Result
from ml_service.autocode.proposals import Proposals, passing
from ml_service.data import LabelTree
from ml_service.hierarchy import Hierarchy

OUTDATED = "The labels have changed since the model was frozen. Freeze a new one."


@dataclass(frozen=True)
class Options:
    target: float
    together: bool
    """One guarantee for the finest labels taken together."""
    ask_steps: bool
    """A unit that only gets its move is still left for people."""


def newest_model(project: Project) -> FrozenModel | None:
    return project.frozen_models.order_by("number").last()


def columns_of(layer: LayerLabels) -> list[list[int | None]]:
    return [[label, layer.parents[label]] for label in layer.active]


def is_outdated(model: FrozenModel, layer: LayerLabels) -> bool:
    """Renaming and reordering change nothing that was tested."""
    same = set(map(tuple, model.labels)) == set(map(tuple, columns_of(layer)))
    return not same or model.multiple != layer.multiple


def hierarchy_of(model: FrozenModel) -> Hierarchy:
    columns = {label: column for column, (label, _) in enumerate(model.labels)}
    parents = tuple(columns.get(move) for _, move in model.labels)
    return Hierarchy(LabelTree(("",) * len(parents), parents, model.multiple))


@lru_cache(maxsize=2)
def proposals_of(model_id: int, seed: int) -> Proposals:
    """The seed tells apart two models that had the same id in different databases."""
    for stored in FrozenFiles.objects.filter(model=model_id).values_list("proposals", flat=True):
        return Proposals.from_bytes(bytes(stored))
    raise Conflict("A newer model has just been frozen. Look at its figures first.")


def _answered_unread(index: Index, model: FrozenModel) -> Mask:
    """The units that bulk work or an import has answered since. Those answers are no checks: they
    may well have been made from the model's own guesses."""
    answers = index.answers
    wholesale = (answers["bulk_edit"] > 0) | answers["imported"]
    return index.units_with(index.counted & wholesale & (answers["id"] > model.last_annotation))


class Evidence:
    """For the project's newest frozen model. Options that are not given are its last ones."""

    def __init__(self, project: Project, model: int | None = None, **given: float | None) -> None:
        """`model` is the number of the one that the caller has been looking at."""
        newest = newest_model(project)
        if newest is None:
            raise Conflict("Freeze a model first.")
        if model not in (None, newest.number):
            raise Conflict(f"Model {newest.number} is the newest. Look at its figures first.")
        self.layer = codebook_of(project).main
        if is_outdated(newest, self.layer):
            raise Conflict(OUTDATED)
        self.project, self.model, self.index = project, newest, index_of(project)
        last = Options(newest.target, newest.together, newest.ask_steps)
        chosen: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
        self.options = replace(last, **chosen)
        self.labels: list[int] = [label for label, _ in newest.labels]
        self.tree = hierarchy_of(newest)
        proposals = proposals_of(newest.id, newest.seed)
        self.rows = self.index.units.rows_of(proposals.units)
        unread = np.append(_answered_unread(self.index, newest), False)[self.rows]
        self.proposals = proposals.without(unread & ~proposals.known)
        units = np.append(proposals.pool, proposals.reference)
        self.verdicts = Verdicts(project, self.index, units, self.labels)
        self.results = self.verdicts.results(proposals.units, proposals.labels)
        # Whoever split or merged a unit has said that it was no proper unit.
        self.results[self.rows < 0] = Result.WRONG

    @cached_property
    def guarantees(self) -> list[Guarantee]:
        target, together = self.options.target, self.options.together
        return guarantees(self.proposals, self.tree, self.results, target, together=together)

    def passing(self, thresholds: dict[int, float] | None) -> Mask:
        """Without thresholds, every proposal does."""
        if thresholds is None:
            return np.ones(len(self.rows), dtype=np.bool_)
        return passing(self.proposals.labels, self.proposals.scores, thresholds)

    def codes(self, thresholds: dict[int, float] | None) -> Codes:
        found = self.proposals
        return codes(found.units, found.labels, self.passing(thresholds), self.tree)

    def pair(self, row: int) -> tuple[int, int]:
        """A proposal's unit and label."""
        return int(self.proposals.units[row]), self.labels[self.proposals.labels[row]]
