"""The applied auto-codes, and which of them stand beside people's answers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from django.db.models import IntegerField, QuerySet
from django.db.models.functions import Coalesce
from numpy.typing import NDArray

from annotation_app.database import chunks
from annotation_app.index import Index, Mask
from annotation_app.models import Annotator, AutoCode, AutoCoding, Project
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.pool import in_reach
from annotation_app.queries.verdicts import final_labels_of
from ml_service.answers import finest, with_auto_code

_ROW = np.dtype([("unit", np.int64), ("label", np.int64), ("score", float), ("settles", bool)])


@dataclass(frozen=True)
class UnitCode:
    labels: list[int]
    """With any that a person has accepted."""
    scores: dict[int, float]
    settles: bool
    model: int
    target: float | None
    """The precision shown for it. None for a best guess, or a unit newer than the model."""

    @property
    def score(self) -> float | None:
        return min(self.scores.values(), default=None)


def answered(index: Index) -> Mask:
    """The units that a person has answered in full, or resolved."""
    return np.asarray(index.units_with(index.complete) | index.resolved)


def leaves_other_layers(project: Project) -> bool:
    """Then no auto-code finishes a unit."""
    return len(codebook_of(project).in_use) > 1


def applied_coding(project: Project) -> AutoCoding | None:
    return AutoCoding.objects.select_related("model").filter(pk=project.auto_coding_id or 0).first()


def _rows(stored: QuerySet[AutoCode]) -> NDArray[Any]:
    """By unit. The label is 0 where none applies."""
    label = Coalesce("label", 0, output_field=IntegerField())
    rows = stored.filter(unsure=False).values_list("unit", label, "score", "settles")
    table = np.array(list(rows), dtype=_ROW)
    return table[np.argsort(table["unit"], kind="stable")]


@lru_cache(maxsize=2)
def _table(coding_id: int, last_unit: int, seed: int) -> NDArray[Any]:
    return _rows(AutoCode.objects.filter(coding=coding_id, unit__lte=last_unit))


class AutoCodes:
    """Empty where none are applied."""

    def __init__(self, project: Project, index: Index, only: list[int] | None = None) -> None:
        """With `only`, just those units are read, and from the database as it is now."""
        self.project, self.index, self.coding = project, index, applied_coding(project)
        self.layer = codebook_of(project).main
        coding = self.coding
        self.table = np.zeros(0, dtype=_ROW)
        if coding and only is None:
            self.table = _table(coding.id, coding.last_unit, project.seed)
        elif coding and only:
            parts = (coding.codes.filter(unit__in=some) for some in chunks(sorted(only), 900))
            self.table = np.concatenate([_rows(part) for part in parts])
        self._units = self.table["unit"].copy()
        self.having = index.units.among(self._units)

    @cached_property
    def _beside_checks(self) -> dict[int, frozenset[int] | None]:
        index, layer = self.index, self.layer
        checked = self.having & index.units_with(index.counted) & ~answered(index)
        return {
            unit: with_auto_code(self._stored(unit), final, layer.parents, multiple=layer.multiple)
            for unit, final in final_labels_of(
                self.project, index, index.units.ids[checked]
            ).items()
        }

    @cached_property
    def overruled(self) -> Mask:
        """A check speaks against the unit's auto-code."""
        return self.index.units.among(
            [u for u, found in self._beside_checks.items() if found is None]
        )

    @cached_property
    def standing(self) -> Mask:
        return np.asarray(self.having & ~answered(self.index) & ~self.overruled)

    @cached_property
    def settled(self) -> Mask:
        return self.standing & self.index.units.among(self.table["unit"][self.table["settles"]])

    def on(self, units: Mask) -> dict[int, UnitCode]:
        """Those that stand."""
        if (coding := self.coding) is None:
            return {}
        rows, successors = self.index.units.rows_of(self.table["unit"]), self.layer.successors
        found: dict[int, UnitCode] = {}
        for unit, label, score, settles in self.table[
            np.append(units & self.standing, False)[rows]
        ].tolist():
            target = coding.target if unit <= coding.model.last_unit else None
            code = found.setdefault(unit, UnitCode([], {}, settles, coding.model.number, target))
            if today := successors.get(label):
                code.scores[today] = max(score, code.scores.get(today, 0))
        for unit, code in found.items():
            labels = self._beside_checks.get(unit) or code.scores
            code.labels.extend(self.layer.in_order(finest(labels, self.layer.parents)))
        return found

    def having_a_move_alone(self) -> Mask:
        """The units whose auto-code has no label but moves that have steps."""
        moves = set(self.layer.parents.values())
        coarse = [old for old, new in self.layer.successors.items() if new in moves]
        finer = self._units[~np.isin(self.table["label"], coarse)]
        return self.having & ~self.index.units.among(finer)

    def left_open(self) -> Callable[[int], set[int]]:
        """For a unit, the labels that were guessed without reaching a threshold, and those that the
        model does not know."""
        unsure: dict[int, list[int]] = {}
        if self.coding is None:
            return lambda _: set()
        for unit, label in self.coding.codes.filter(unsure=True).values_list("unit", "label"):
            unsure.setdefault(unit, []).append(label)
        newer = self.layer.labels.keys() - self.layer.current(
            x for x, _ in self.coding.model.labels
        )
        return lambda unit: newer | self.layer.current(unsure.get(unit, ()))

    def shown_to(self, reader: Annotator | None) -> Mask:
        """To someone who codes, an auto-code is a suggestion, which no reference unit may have."""
        if reader and reader.codes and self.coding:
            return ~in_reach(self.project, self.index)
        return np.ones(len(self.index.units), dtype=np.bool_)

    def _stored(self, unit: int) -> set[int]:
        first, last = np.searchsorted(self._units, [unit, unit + 1])
        return self.layer.current(self.table["label"][first:last].tolist())
