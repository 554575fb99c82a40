"""The corpus as one reader may see it, and the units in it that match a filter."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from annotation_app.access import Visit
from annotation_app.codebook import LayerLabels
from annotation_app.errors import Forbidden, Refusal
from annotation_app.index import Mask, index_of
from annotation_app.index.answers import TEST_CODES
from annotation_app.index.units import folded
from annotation_app.queries.auto_codes import AutoCodes, answered
from annotation_app.queries.blindness import withheld_in
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.contents import differing, with_labels
from annotation_app.queries.corpus import sampled_documents
from annotation_app.queries.guesses import UNTESTED, CurrentGuesses
from annotation_app.queries.pool import waiting_units
from ml_service.data import Indices

UnitState = Literal["withheld", "answered", "partial", "skipped", "queued", "unanswered"]
Wanted = Literal[
    "unanswered",
    "queued",
    "answered",
    "partial",
    "skipped",
    "flagged",
    "commented",
    "differing",
    "resolved",
    "auto_coded",
    "overruled",
]
Order = Literal["reading", "recent", "least_confident", "most_confident"]

_TERM = re.compile(r'["“”„]([^"“”„]*)["“”„]|([^\s"“”„]+)')


@dataclass(frozen=True)
class Filter:
    """A unit matches if it meets every condition. Those on answers must hold for one answer."""

    text: str = ""
    label: int | None = None
    annotator: int | None = None
    state: Wanted | None = None
    bulk_edit: int | None = None
    field: str | None = None
    value: str = ""
    document: int | None = None
    sample: int | None = None
    suggested: int | None = None
    auto_code: int | None = None
    min_confidence: float | None = None
    max_confidence: float | None = None
    units: Sequence[int] | None = None

    @property
    def looks_at_answers(self) -> bool:
        return bool(self.label or self.annotator or self.bulk_edit or self.state in _OF_AN_ANSWER)

    @property
    def terms(self) -> list[str]:
        """Words, and phrases in quotes."""
        return [term for a, b in _TERM.findall(self.text) if (term := folded(a or b))]


class CorpusView:
    """Annotators see their own answers. Reviewers see everyone's, except on withheld units."""

    def __init__(self, visit: Visit, *, only_own: bool = False, shared: bool = False) -> None:
        """With `shared`, an annotator is treated as a reviewer is, for a discussion."""
        self.shows_others = (visit.reviews or shared) and not only_own
        self.visit, self.project = visit, visit.project
        self.codebook, self.index = codebook_of(visit.project), index_of(visit.project)
        index = self.index
        reader = visit.annotator.id if visit.annotator else 0
        # A gold unit that was missing from their own answers would give itself away.
        tests = np.isin(index.answers["test"], [TEST_CODES["gold"], TEST_CODES["recheck"]])
        listed = index.counted | (tests & index.answers["latest"] & (index.rows >= 0))
        self.own: Mask = listed & (index.answers["annotator"] == reader)
        self.withheld = withheld_in(
            index, visit.annotator if self.shows_others else None, self.project
        )
        self.visible = self.own
        if self.shows_others:
            self.visible = self.own | (index.counted & ~index.of_units(self.withheld))

    @cached_property
    def guesses(self) -> CurrentGuesses:
        return CurrentGuesses(self.project, self.index)

    @cached_property
    def auto_codes(self) -> AutoCodes:
        return AutoCodes(self.project, self.index)

    @cached_property
    def with_auto_codes(self) -> Mask:
        """The units whose auto-code may be shown. Whether it stands tells of colleagues' checks."""
        return self.auto_codes.shown_to(self.visit.annotator) & ~self.withheld & self.shows_others

    @cached_property
    def states(self) -> dict[UnitState, Mask]:
        """A unit is in the first of these that holds for it."""
        index, given = self.index, self.visible & ~self.index.answers["passed_over"]
        return {
            "withheld": self.withheld,
            "answered": index.units_with(given & ~index.answers["check"]),
            "partial": index.units_with(given),
            "skipped": index.units_with(self.visible),
            "queued": index.units.among(waiting_units(self.project)),
            "unanswered": np.ones(len(index.units), dtype=np.bool_),
        }

    @cached_property
    def with_metadata(self) -> Mask:
        """The units whose document's metadata may be shown: it often holds someone's labels."""
        return ~self.index.units.whole_documents(self.withheld) & self.shows_others

    def matching(self, wanted: Filter) -> Mask:
        units = self.index.units
        found = self._by_answers(wanted) & self._by_guess(wanted)
        if not self.visit.may_browse:
            found &= self.index.units_with(self.own)
        if wanted.units is not None:
            found &= units.among(wanted.units)
        if wanted.auto_code:
            codes = self.auto_codes
            having = codes.table["unit"][
                np.isin(codes.table["label"], self.stored_ids(wanted.auto_code))
            ]
            found &= units.among(having) & self.with_auto_codes & ~answered(self.index)
        if wanted.document:
            found &= units.documents == wanted.document
        if wanted.sample:
            found &= np.isin(units.documents, sampled_documents(wanted.sample))
        if wanted.field is not None:
            if not self.shows_others:
                raise Forbidden("Only reviewers and leads see metadata.")
            found &= units.with_metadata(wanted.field, wanted.value) & self.with_metadata
        if terms := wanted.terms:
            texts, rows = units.texts, np.flatnonzero(found).tolist()
            for term in terms:
                rows = [row for row in rows if term in texts[row]]
            found = np.zeros_like(found)
            found[rows] = True
        return found

    def ordered(self, found: Mask, order: Order, wanted: Filter) -> Indices:
        rows = np.flatnonzero(found)
        if order == "reading":
            return rows
        if order == "recent":
            answers, latest = self._answers(wanted), np.zeros(len(found), dtype=np.int64)
            np.maximum.at(latest, self.index.rows[answers], self.index.answers["id"][answers])
            return rows[np.argsort(-latest[rows], kind="stable")]
        percents = self.best_guesses(wanted.suggested)[1][rows]
        if order == "most_confident":
            percents = np.where(percents == UNTESTED, UNTESTED, 100 - percents)
        return rows[np.argsort(percents, kind="stable")]

    def best_guesses(self, near: int | None = None) -> tuple[Indices, Indices]:
        """Each unit's likeliest label, or 0, and its percentage, in the layer of the label `near`
        or else in the first that has any."""
        size = len(self.index.units)
        labels, percents = np.zeros(size, dtype=np.int64), np.full(size, UNTESTED)
        for layer in [self.layer_of(near)] if near else self.codebook.in_use:
            if layer.id in self.guesses.by_layer:
                ranking, places = self.guesses.by_layer[layer.id]
                today = np.array([layer.successors.get(old, 0) for old in ranking.labels.tolist()])
                known = (places >= 0) & ~(self.states["withheld"] | self.states["answered"])
                labels[known] = today[ranking.columns[places[known], 0]]
                percents[known] = ranking.percents[places[known], 0]
                break
        return labels, percents

    def _by_guess(self, wanted: Filter) -> Mask:
        found = np.ones(len(self.index.units), dtype=np.bool_)
        low, high = wanted.min_confidence, wanted.max_confidence
        if wanted.suggested or low is not None or high is not None:
            labels, percents = self.best_guesses(wanted.suggested)
            if wanted.suggested:
                found &= np.isin(labels, self.stored_ids(wanted.suggested))
            if low is not None or high is not None:
                shares = percents / 100
                found &= (shares >= (low or 0)) & (shares <= (1 if high is None else high))
        return found

    def _by_answers(self, wanted: Filter) -> Mask:
        index, state = self.index, wanted.state
        found = np.ones(len(index.units), dtype=np.bool_)
        if wanted.looks_at_answers:
            found = index.units_with(self._answers(wanted))
        if state == "unanswered":
            found &= ~(self.states["withheld"] | self.states["answered"])
        elif state == "queued":
            found &= self.states["queued"]
        elif state == "resolved":
            found &= index.resolved & ~self.withheld & self.shows_others
        elif state == "auto_coded":
            found &= self.auto_codes.standing & self.with_auto_codes
        elif state == "overruled":
            found &= self.auto_codes.overruled & self.with_auto_codes
        elif state == "differing":
            found &= differing(index, self.visible, self.codebook)
        return found

    def _answers(self, wanted: Filter) -> Mask:
        columns = self.index.answers
        found: Mask = self.visible.copy()
        if wanted.annotator:
            found &= columns["annotator"] == wanted.annotator
        if wanted.bulk_edit:
            found &= columns["bulk_edit"] == wanted.bulk_edit
        if wanted.state in ("answered", "partial"):
            found &= ~columns["passed_over"] & (columns["check"] == (wanted.state == "partial"))
        elif wanted.state in _OF_AN_ANSWER:
            found &= columns["passed_over" if wanted.state == "skipped" else wanted.state]
        if wanted.label:
            found &= with_labels(self.index, self.stored_ids(wanted.label))
        return found

    def layer_of(self, label: int) -> LayerLabels:
        if layer := self.codebook.layer_of(label):
            return layer
        raise Refusal("This project has no such label.")

    def stored_ids(self, label: int) -> list[int]:
        """The label, its steps, and whatever was merged into them."""
        layer = self.layer_of(label)
        wanted = layer.successors[label]
        return [old for old, new in layer.successors.items() if wanted in (new, layer.parents[new])]


_OF_AN_ANSWER = ("answered", "partial", "skipped", "flagged", "commented")
