"""Which answers agreement is measured on: those given blind, to units that have two or more."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from annotation_app.codebook import Codebook, LayerLabels
from annotation_app.errors import NotFound
from annotation_app.index import Index, Mask
from annotation_app.queries.browsing import CorpusView
from annotation_app.queries.contents import interpreter_of
from annotation_app.queries.reference import Sample, reference_sample
from annotation_app.queries.rounds import round_numbers
from ml_service.agreement.pairs import Ratings
from ml_service.data import Indices

SMALLEST_SAMPLE = 50
"""With fewer double-coded reference units, all double-coded units are used, and named as such."""
CENSUS = 0.99

Basis = Literal["reference", "double_coded"]


@dataclass(frozen=True)
class Scope:
    layer: int | None = None
    basis: Basis | None = None
    round: int | None = None
    annotators: Sequence[int] = ()
    """One: the units that they answered. Several: only their answers."""
    field: str | None = None
    value: str = ""
    guideline: int | None = None
    suggestions: bool | None = None


class Compared:
    def __init__(self, view: CorpusView, scope: Scope, sample: Sample | None = None) -> None:
        self.view, self.scope = view, scope
        self.layer = _layer(view.codebook, scope.layer)
        self.sample = sample or reference_sample(view.project, view.index)
        index = view.index
        found = self._in_scope()
        self.withheld = int((index.units_with(found) & view.withheld).sum())
        found &= ~index.of_units(view.withheld)

        weights = np.zeros(len(index.units))
        weights[index.units.rows_of(self.sample.weights)] = list(self.sample.weights.values())
        in_sample = found & index.of_units(weights > 0)
        enough = index.units_with(in_sample).sum() >= SMALLEST_SAMPLE
        sampled = enough and not _is_a_census(index)
        self.basis: Basis = scope.basis or ("reference" if sampled else "double_coded")
        self.annotations: Mask = in_sample if self.basis == "reference" else found
        self.places = np.flatnonzero(self.annotations)
        rows = index.rows[self.places]
        self.ratings = Ratings(
            rows,
            index.answers["annotator"][self.places],
            index.units.documents[rows],
            weights[rows] if self.basis == "reference" else None,
        )

    @cached_property
    def units(self) -> int:
        return int(self.view.index.units_with(self.annotations).sum())

    @cached_property
    def fingerprint(self) -> tuple[Any, ...]:
        """Equal for two requests whose figures would be."""
        view, ratings = self.view, self.ratings
        arrays = (view.index.answers["id"][self.places], ratings.annotators, ratings.weights)
        digest = hashlib.sha1(b"".join(a.tobytes() for a in arrays if a is not None)).digest()
        versions = (view.codebook.version, view.index.units.version)
        return (view.project.id, view.project.seed, self.layer.id, *versions, digest)

    def readings(self) -> tuple[list[Any], Indices]:
        """The distinct answers as the layer's kind reads them, and which of them each rating is."""
        answers, codebook = self.view.index.answers, self.view.codebook
        contents, which = np.unique(answers["content"][self.places], return_inverse=True)
        read, place = (
            interpreter_of(self.view.index, codebook).read,
            codebook.layers.index(self.layer),
        )
        return [read(answers.contents[each])[place] for each in contents.tolist()], which

    def _in_scope(self) -> Mask:
        view, scope = self.view, self.scope
        index, answers = view.index, view.index.answers
        # A check is about one label that a model chose, so it stays out of these figures.
        standing = answers["assignment"][index.counted & ~answers["check"]]
        found = answers["blind"] & np.isin(answers["assignment"], standing)
        if scope.round:
            rounds = round_numbers(view.project, answers["id"])
            found &= rounds <= scope.round
        found = answers.last_of_each(found) & ~answers["passed_over"]
        found = self._one_each(found & self._answering_the_layer())
        if scope.guideline is not None:
            found &= answers["guideline"] == scope.guideline
        if scope.suggestions is not None:
            found &= answers["suggested"] == scope.suggestions
        theirs = np.isin(answers["annotator"], scope.annotators)
        if len(scope.annotators) > 1:
            found &= theirs

        units = index.count_by_unit(found) > 1
        if len(scope.annotators) == 1:
            units &= index.units_with(found & theirs)
        if scope.round:
            # A unit belongs to a round in which it got an answer, as that stood at the round's end.
            earlier = answers["assignment"][rounds < scope.round]
            units &= index.units_with(found & ~np.isin(answers["assignment"], earlier))
        if scope.field is not None:
            units &= index.units.with_metadata(scope.field, scope.value) & view.with_metadata
        return np.asarray(found & index.of_units(units))

    def _answering_the_layer(self) -> Mask:
        answers, key = self.view.index.answers, f'"{self.layer.key}":'
        having = np.array([key in each.text for each in answers.contents], dtype=np.bool_)
        return np.asarray(having[answers["content"]])

    def _one_each(self, found: Mask) -> Mask:
        """Someone who skipped a unit after answering it may have answered it anew."""
        index, places = self.view.index, np.flatnonzero(found)[::-1]
        annotators = index.answers["annotator"][places]
        keys = index.rows[places] * (annotators.max(initial=0) + 1) + annotators
        last = np.zeros_like(found)
        last[places[np.unique(keys, return_index=True)[1]]] = True
        return last


def _is_a_census(index: Index) -> bool:
    """Nearly every unit has two answers, given without suggestions: all that a sample is for."""
    answers = index.answers
    unaided = answers.last_of_each(answers["blind"]) & answers["answered"] & ~answers["suggested"]
    unaided &= index.rows >= 0
    return bool(np.mean(index.count_by_unit(unaided & ~answers["check"]) > 1) >= CENSUS)


def _layer(codebook: Codebook, layer_id: int | None) -> LayerLabels:
    if layer_id is None:
        return next(iter(codebook.in_use), codebook.main)
    for layer in codebook.layers:
        if layer.id == layer_id:
            return layer
    raise NotFound("This project has no such layer, or it has no labels.")
