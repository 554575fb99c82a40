"""The statistics of some compared answers, kept while these stay the same."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from django.db.models import F
from django.db.models.functions import Substr

from annotation_app.database import chunks
from annotation_app.errors import TooLarge
from annotation_app.layers import KINDS, form_of
from annotation_app.models import Unit
from annotation_app.queries.compared import Compared
from ml_service.agreement.labels import Codes
from ml_service.agreement.pairs import Pairs, TooManyPairs
from ml_service.agreement.report import Report
from ml_service.agreement.spans import SpanReport, as_tokens, span_report
from ml_service.answers import SpanVerdict, Verdict
from ml_service.data import to_targets

RESULTS_KEPT = 8


class Measured:
    def __init__(self, compared: Compared) -> None:
        self.layer, self.ratings = compared.layer, compared.ratings
        self.of_spans = form_of(self.layer) == "spans"
        self._readings, self._which = compared.readings()
        self._unit_ids = compared.view.index.units.ids
        self._results: dict[Any, Any] = {}

    def once(self, key: Any, work: Callable[[], Any]) -> Any:
        if key not in self._results:
            self._results[key] = work()
        return self._results[key]

    @cached_property
    def report(self) -> Report:
        """For spans, it is about tokens."""
        if self.of_spans:
            return Report(*as_tokens(self.ratings, self._spans, self._texts(), self.layer.tree))
        return Report(
            self.ratings, self.codes, "ordinal" if form_of(self.layer) == "scale" else "nominal"
        )

    @cached_property
    def spans(self) -> SpanReport | None:
        if not self.of_spans:
            return None
        return span_report(self.ratings, self._spans, self.layer.tree)

    @cached_property
    def codes(self) -> Codes:
        """For spans: the labels that occur in each answer."""
        layer, verdicts = self.layer, self._readings
        if self.of_spans:
            labels = ({label for *_, label in each.spans} for each in verdicts)
            verdicts = [
                Verdict(frozenset(given | {layer.parents[x] or x for x in given}), each.unknown)
                for given, each in zip(labels, verdicts, strict=True)
            ]
        return Codes(to_targets(verdicts, layer.active), self._which, layer.tree)

    @cached_property
    def pairs(self) -> Pairs:
        """Of whole units."""
        return Pairs.of(self.ratings) if self.of_spans else self.report.pairs

    def marks(self, labels: set[int]) -> np.ndarray:
        """A number for each rating, equal where two say the same about these labels."""
        kind, kinds = KINDS[self.layer.kind], dict[Any, int]()
        said = (frozenset(m for m in kind.marks(each) if m[2] in labels) for each in self._readings)
        return np.array([kinds.setdefault(each, len(kinds)) for each in said], np.int64)[
            self._which
        ]

    @cached_property
    def _spans(self) -> list[SpanVerdict]:
        column = {label: place for place, label in enumerate(self.layer.active)}
        distinct = [
            (
                [
                    (start, end, column[label])
                    for start, end, label in each.spans
                    if label in column
                ],
                [column[label] for label in each.unknown if label in column],
            )
            for each in self._readings
        ]
        return [distinct[place] for place in self._which.tolist()]

    def _texts(self) -> dict[int, tuple[int, str]]:
        rows = np.unique(self.ratings.units)
        row_of = dict(zip(self._unit_ids[rows].tolist(), rows.tolist(), strict=True))
        text = Substr("document__text", F("start") + 1, F("end") - F("start"))
        return {
            row_of[unit]: (start, words)
            for some in chunks(list(row_of), 10_000)
            for unit, start, words in Unit.objects.filter(id__in=some).values_list(
                "id", "start", text
            )
        }


class _Slot:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.measured: Measured | None = None


@lru_cache(maxsize=RESULTS_KEPT)
def _slot(fingerprint: tuple[Any, ...]) -> _Slot:
    return _Slot()


@contextmanager
def measured(compared: Compared) -> Iterator[Measured]:
    """A page's requests arrive together. One does the work, and the others wait for it."""
    slot = _slot(compared.fingerprint)
    with slot.lock:
        slot.measured = slot.measured or Measured(compared)
        try:
            yield slot.measured
        except TooManyPairs as error:
            raise TooLarge(f"{error} Narrow the filter.") from error
