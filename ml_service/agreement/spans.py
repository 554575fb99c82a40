"""Agreement on spans: as marks, as characters, and as tokens that have a label or not."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_, itemgetter, or_

import numpy as np

from ml_service.agreement.intervals import Figure, share
from ml_service.agreement.labels import Codes
from ml_service.agreement.pairs import Pairs, Ratings
from ml_service.answers import Marked, SpanVerdict, Verdict
from ml_service.data import Indices, LabelTree, to_targets
from ml_service.tokens import TOKEN

OUTCOMES = ("correct", "wrong_span", "wrong_label", "both_wrong", "unnecessary", "missing")
"""DALPHI's six kinds."""
_ALL = -1


@dataclass(frozen=True)
class SpanFigures:
    exact_f1: Figure
    overlap_f1: Figure
    jaccard: Figure
    """The mean over units of the characters that everyone marked, over those that anyone did."""
    spans: int
    exact: int
    overlapping: int
    """These three count a span once for each colleague's answer that it is compared with."""


@dataclass(frozen=True)
class SpanReport:
    overall: SpanFigures
    labels: list[SpanFigures]
    outcomes: dict[str, int]
    """Of each pair's second annotator, against its first."""


def span_report(ratings: Ratings, answers: Sequence[SpanVerdict], tree: LabelTree) -> SpanReport:
    """Labels are columns of the tree. A step's span is also its move's."""
    # Whoever was asked about no label has not agreed that there is nothing to mark.
    spoke = [not unknown or len(unknown) < len(tree.names) for _, unknown in answers]
    pairs = Pairs.of(ratings).among(np.array(spoke, dtype=np.bool_))
    tallies: dict[int, list[tuple[int, int, int, int]]] = {}
    kinds: Counter[str] = Counter()
    for pair, (i, j) in enumerate(zip(pairs.first.tolist(), pairs.second.tolist(), strict=True)):
        first, second = _commonly_asked([answers[i], answers[j]])
        kinds += outcomes(second, first)
        for label, (a, b) in _by_label([first, second], tree).items():
            touching = _touching(a, b) + _touching(b, a)
            tallies.setdefault(label, []).append((pair, len(a) + len(b), 2 * len(a & b), touching))

    sides: dict[int, set[int]] = {}
    for unit, i, j in np.stack([pairs.unit, pairs.first, pairs.second], axis=1).tolist():
        sides.setdefault(unit, set()).update((i, j))
    jaccards: dict[int, dict[int, float]] = {}
    not_asked: dict[int, list[int]] = {}
    for unit, rows in sides.items():
        of_unit = [answers[row] for row in rows]
        for label, marks in _by_label(_commonly_asked(of_unit), tree).items():
            jaccards.setdefault(label, {})[unit] = jaccard(marks)
        for label in {label for _, unknown in of_unit for label in unknown}:
            not_asked.setdefault(label, []).append(unit)

    units, firsts = np.unique(pairs.unit, return_index=True)

    def figures(label: int) -> SpanFigures:
        pair, spans, exact, touching = np.array(tallies.get(label, []), np.int64).reshape(-1, 4).T
        weight, documents = pairs.unit_weight[pair], pairs.document[pair]
        none = "nobody marked such a span" if len(pairs) else "no overlap: no unit has two answers"
        alike, asked = np.ones(len(firsts)), pairs.weight[firsts].copy()
        marked = jaccards.get(label, {})
        alike[units.searchsorted(list(marked))] = list(marked.values())
        asked[units.searchsorted(not_asked.get(label, []))] = 0
        return SpanFigures(
            share(exact * weight, spans * weight, documents, none=none),
            share(touching * weight, spans * weight, documents, none=none),
            share(alike * asked, asked * bool(len(pair)), pairs.document[firsts], none=none),
            *(int(spans.sum()), int(exact.sum()), int(touching.sum())),
        )

    labels = [figures(label) for label in range(len(tree.names))]
    return SpanReport(figures(_ALL), labels, {kind: kinds[kind] for kind in OUTCOMES})


def as_tokens(
    ratings: Ratings,
    answers: Sequence[SpanVerdict],
    texts: Mapping[int, tuple[int, str]],
    tree: LabelTree,
) -> tuple[Ratings, Codes]:
    """Each token becomes a unit, with the labels of the spans that touch it.

    `texts` has each unit's text, and the offset at which it starts.
    """
    places: dict[int, tuple[int, Indices, Indices]] = {}
    count = 0
    for unit in np.unique(ratings.units).tolist():
        offset, text = texts[unit]
        found = np.array([m.span() for m in TOKEN.finditer(text)], np.int64).reshape(-1, 2) + offset
        places[unit], count = (count, found[:, 0], found[:, 1]), count + len(found)

    kinds: dict[tuple[frozenset[int], frozenset[int]], int] = {}
    units, rows, nothing = [np.arange(0)], [np.arange(0)], frozenset[int]()
    for unit, (spans, not_asked) in zip(ratings.units.tolist(), answers, strict=True):
        (first, starts, ends), unknown = places[unit], frozenset(not_asked)
        marked: dict[int, set[int]] = {}
        for start, end, label in spans:
            for token in range(ends.searchsorted(start, "right"), starts.searchsorted(end)):
                marked.setdefault(token, set()).update(_with_move(label, tree))
        said = np.full(len(starts), kinds.setdefault((nothing, unknown), len(kinds)))
        for token, labels in marked.items():
            said[token] = kinds.setdefault((frozenset(labels), unknown), len(kinds))
        units.append(np.arange(first, first + len(starts)))
        rows.append(said)

    sizes = [len(tokens) for tokens in units[1:]]
    tokens = Ratings(
        np.concatenate(units),
        np.repeat(ratings.annotators, sizes),
        np.repeat(ratings.documents, sizes),
        None if ratings.weights is None else np.repeat(ratings.weights, sizes),
    )
    table = to_targets([Verdict(*kind) for kind in kinds], range(len(tree.names)))
    return tokens, Codes(table, np.concatenate(rows), tree)


def outcomes(given: Collection[Marked], right: Collection[Marked]) -> Counter[str]:
    """Matches the spans one to one, the closest kinds first."""
    # Taking those that end first leaves the most to match with the rest.
    by_end = itemgetter(1, 0, 2)
    spare = sorted(set(given) - set(right), key=by_end)
    missed = sorted(set(right) - set(given), key=by_end)
    found = Counter(correct=len(set(given)) - len(spare))
    tests: dict[str, Callable[[Marked, Marked], bool]] = {
        "wrong_span": lambda a, b: a[2] == b[2] and _overlap(a, b),
        "wrong_label": lambda a, b: a[:2] == b[:2],
        "both_wrong": _overlap,
    }
    for kind, fits in tests.items():
        for span in list(spare):
            if match := next((other for other in missed if fits(span, other)), None):
                spare.remove(span)
                missed.remove(match)
                found[kind] += 1
    return found + Counter(unnecessary=len(spare), missing=len(missed))


def jaccard(answers: Sequence[Collection[Marked]]) -> float:
    """Of the characters that anyone gave a label, the share that everyone gave it; 1 if none."""
    origin = min((start for spans in answers for start, _, _ in spans), default=0)
    everyone = anyone = 0
    for label in {label for spans in answers for _, _, label in spans}:
        # A bit for each character.
        marked = [
            reduce(or_, ((1 << e - origin) - (1 << s - origin) for s, e, x in own if x == label), 0)
            for own in answers
        ]
        everyone += reduce(and_, marked).bit_count()
        anyone += reduce(or_, marked).bit_count()
    return everyone / anyone if anyone else 1.0


def _commonly_asked(answers: Sequence[SpanVerdict]) -> list[set[Marked]]:
    unknown = {label for _, not_asked in answers for label in not_asked}
    return [{span for span in spans if span[2] not in unknown} for spans, _ in answers]


def _by_label(answers: Sequence[set[Marked]], tree: LabelTree) -> dict[int, list[set[Marked]]]:
    found = {_ALL: list(answers)} if any(answers) else {}
    for place, spans in enumerate(answers):
        for start, end, given in spans:
            for label in _with_move(given, tree):
                found.setdefault(label, [set() for _ in answers])[place].add((start, end, label))
    return found


def _with_move(label: int, tree: LabelTree) -> Iterable[int]:
    move = tree.parents[label]
    return (label,) if move is None else (label, move)


def _touching(spans: set[Marked], others: set[Marked]) -> int:
    return sum(a in others or any(a[2] == b[2] and _overlap(a, b) for b in others) for a in spans)


def _overlap(a: Marked, b: Marked) -> bool:
    return a[0] < b[1] and b[0] < a[1]
