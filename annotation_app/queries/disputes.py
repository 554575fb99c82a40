"""Where the standing answers to a unit differ, and the units that wait for a reviewer."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Literal

import numpy as np

from annotation_app.codebook import LayerLabels
from annotation_app.index import Content, Mask
from annotation_app.layers.points import Point, points_of
from annotation_app.models import Role
from annotation_app.queries.blindness import askable
from annotation_app.queries.browsing import CorpusView
from annotation_app.queries.contents import (
    interpreter_of,
    likeness,
    likenesses,
    remembered,
    varying,
    with_labels,
)
from annotation_app.queries.pool import waiting_units
from annotation_app.queries.reference import reference_sample
from ml_service.data import Indices

Cause = Literal["escalated", "flagged", "conflicting", "doubted"]


class Disputes:
    def __init__(self, view: CorpusView) -> None:
        self.view, self.index = view, view.index
        self.read = interpreter_of(view.index, view.codebook).read

    @cached_property
    def standing(self) -> Mask:
        """The answers that final labels come from. A complete one outranks its author's checks."""
        index, answers = self.index, self.index.answers
        given = index.counted & answers["answered"] & ~index.of_units(self.view.withheld)
        keys = index.rows * (answers["annotator"].max(initial=0) + 1) + answers["annotator"]
        checks = np.flatnonzero(given & answers["check"])
        given[checks[np.isin(keys[checks], keys[given & ~answers["check"]])]] = False
        return np.asarray(given)

    def by_unit(
        self, units: Mask, annotations: Mask | None = None
    ) -> Iterator[tuple[int, list[int]]]:
        """Each of the rows that has any, with the places of its standing answers."""
        among = self.standing if annotations is None else annotations
        places = np.flatnonzero(among & self.index.of_units(units))
        places = places[np.argsort(self.index.rows[places], kind="stable")]
        rows, starts = np.unique(self.index.rows[places], return_index=True)
        listed, ends = places.tolist(), [*starts[1:].tolist(), len(places)]
        for row, start, end in zip(rows.tolist(), starts.tolist(), ends, strict=False):
            yield row, listed[start:end]

    def contents(self, places: Sequence[int]) -> tuple[Content, ...]:
        answers = self.index.answers
        return tuple(answers.contents[answers["content"][place]] for place in places)

    def resolution(self, row: int) -> Content | None:
        decision = self.index.resolutions.by_unit.get(self.index.units.ids[row])
        return decision.content if decision else None

    def layers(
        self, contents: Sequence[Content], resolution: Content | None
    ) -> Iterator[tuple[LayerLabels, list[Any], list[Point]]]:
        """Each layer that someone answered, with their readings and its points."""
        for place, layer in enumerate(self.view.codebook.layers):
            readings = [self.read(content)[place] for content in contents]
            decided = self.read(resolution)[place] if resolution else None
            if decided or any(readings):
                yield layer, readings, points_of(readings, decided, layer)

    def likeness(self, given: Content, right: Content) -> float | None:
        return likeness(self.index, self.view.codebook, given, right)

    @cached_property
    def undecided(self) -> dict[int, frozenset[int]]:
        """For each row that has any, the labels in use that are neither agreed nor resolved."""
        index, view = self.index, self.view
        rows, contents = index.rows[self.standing], index.answers["content"][self.standing]
        known = remembered(index, view.codebook, "undecided", dict)
        content_of, found = index.answers["content"].tolist(), {}
        for row, places in self.by_unit(varying(rows, contents, len(index.units))):
            resolution = self.resolution(row) if index.resolved[row] else None
            key = (resolution, *[content_of[place] for place in places])
            if key not in known:
                known[key] = frozenset(
                    point.label
                    for layer, _, points in self.layers(self.contents(places), resolution)
                    for point in points
                    if point.kept is None and layer.labels[point.label].active
                )
            if known[key]:
                found[row] = known[key]
        return found

    @cached_property
    def unreviewed(self) -> Mask:
        """The annotations that say something that no reviewer has had before them."""
        index, decisions = self.index, self.index.resolutions.by_unit
        reviewed = np.zeros(len(index.units) + 1, dtype=np.int64)
        reviewed[index.units.rows_of(decisions)] = [d.last_annotation for d in decisions.values()]
        answers = index.answers
        new: Mask = answers["id"] > reviewed[index.rows]
        revised = answers["assignment"][new & index.counted & index.of_units(index.resolved)]
        said: dict[int, tuple[str, bool]] = {}
        for place in np.flatnonzero(np.isin(answers["assignment"], revised)).tolist():
            now = (answers.contents[answers["content"][place]].text, answers["flagged"][place])
            if new[place]:
                new[place] = said.get(answers["assignment"][place]) not in (now, (now[0], True))
            else:
                said[answers["assignment"][place]] = now
        return new

    @cached_property
    def causes(self) -> dict[Cause, Mask]:
        index, view = self.index, self.view
        escalations = view.project.escalations.filter(open=True)
        passed_on = np.zeros(len(index.units), dtype=np.bool_)
        if view.visit.role != Role.LEAD:
            own = escalations.filter(author=view.visit.annotator)
            passed_on = index.units.among(list(own.values_list("unit", flat=True)))
        flags = index.counted & index.answers["flagged"] & self.unreviewed
        awaited = askable(view.project, index, index.units.among(waiting_units(view.project)))
        found: dict[Cause, Mask] = {
            "escalated": index.units.among(list(escalations.values_list("unit", flat=True))),
            "flagged": index.units_with(flags),
            # A further answer may yet break the tie.
            "conflicting": self._conflicting() & ~awaited,
            "doubted": index.units.among(index.units.ids[self._doubted]),
        }
        return {cause: units & ~view.withheld & ~passed_on for cause, units in found.items()}

    def queue(self, cause: Cause | None, label: int | None = None) -> Indices:
        """Without a cause, all but the doubted: escalated units first, then the reference sample,
        on which the project's figures rest, then flagged ones."""
        causes = self.causes
        if cause == "doubted":
            return np.asarray(self._doubted[causes["doubted"][self._doubted]])
        wanted = (
            causes[cause]
            if cause
            else causes["escalated"] | causes["flagged"] | causes["conflicting"]
        )
        rows = np.flatnonzero(wanted)
        if label:
            given = self.standing & with_labels(self.index, self.view.stored_ids(label))
            by_hand = self.index.units_with(given) & (causes["escalated"] | causes["flagged"])
            family = self.view.layer_of(label).family(label)
            open_ = [not family.isdisjoint(self.undecided.get(row, ())) for row in rows.tolist()]
            rows = rows[by_hand[rows] | np.array(open_, dtype=np.bool_)]
        first = (causes["flagged"], self.in_sample, causes["escalated"])
        order = [rows < self._starting_row(), *(~each[rows] for each in first)]
        return np.asarray(rows[np.lexsort(order)])

    def _starting_row(self) -> int:
        """Each reviewer begins at another place in the corpus, so that two seldom meet."""
        members = self.view.project.annotators.filter(role__in=[Role.REVIEWER, Role.LEAD])
        reviewers, reader = list(members.order_by("id")), self.view.visit.annotator
        place = reviewers.index(reader) if reader in reviewers else 0
        return len(self.index.units) * place // max(len(reviewers), 1)

    @cached_property
    def in_sample(self) -> Mask:
        return self.index.units.among(reference_sample(self.view.project, self.index).weights)

    def _conflicting(self) -> Mask:
        """Also where an answer that came after the resolution goes against it."""
        found = np.zeros(len(self.index.units), dtype=np.bool_)
        found[list(self.undecided)] = True
        for row, places in self.by_unit(self.index.resolved, self.standing & self.unreviewed):
            resolution = self.resolution(row)
            assert resolution is not None
            for content in self.contents(places):
                scores = likenesses(self.index, self.view.codebook, content, resolution)
                found[row] |= any(score != 1 for score in scores)
        return found

    @cached_property
    def _doubted(self) -> Indices:
        """The strongest first. A doubt ends with a resolution, or when the answers change."""
        index, doubts = self.index, self.view.project.doubts.order_by("-strength", "id")
        pairs = np.array(list(doubts.values_list("unit", "last_annotation")), np.int64).reshape(
            -1, 2
        )
        rows = index.units.rows_of(pairs[:, 0])
        changed = index.units_with(
            index.counted & (index.answers["id"] > pairs[:, 1].max(initial=0))
        )
        rows = rows[(rows >= 0) & ~(index.resolved | changed)[rows]]
        return np.asarray(rows[np.sort(np.unique(rows, return_index=True)[1])])
