"""The span measures against counting by hand."""

import random
from itertools import combinations, permutations

import pytest
from nltk.metrics.agreement import AnnotationTask
from pytest import approx

from ml_service.agreement.report import Report
from ml_service.agreement.spans import OUTCOMES, as_tokens, outcomes, span_report
from tests.support.answers import ratings_of, tree_of

seeded = pytest.mark.parametrize("seed", range(5))
TREE = tree_of(["a", "b"])
TEXT, OFFSET = "ab " * 10, 100


def random_spans(rng, most=3, labels=2):
    starts = [OFFSET + 2 * rng.randrange(6) for _ in range(rng.randint(0, most))]
    return {(start, start + rng.choice([1, 4, 9]), rng.randrange(labels)) for start in starts}


def measured(answers, tree=TREE):
    """Each answer is a unit, an annotator, spans, and perhaps the labels that were not asked."""
    ratings = ratings_of(answers)
    said = [(spans, unasked[0] if unasked else ()) for _, _, spans, *unasked in answers]
    texts = dict.fromkeys(ratings.units.tolist(), (OFFSET, TEXT))
    return span_report(ratings, said, tree), Report(*as_tokens(ratings, said, texts, tree))


def characters(spans):
    return {(place, label) for start, end, label in spans for place in range(start, end)}


@seeded
def test_f1_jaccard_and_tokens_follow_their_definitions(seed):
    rng = random.Random(seed)
    units = [[random_spans(rng) for _ in range(3)] for _ in range(25)]
    answers = [(unit, who, own[who]) for unit, own in enumerate(units) for who in range(3)]
    spans, tokens = measured(answers)

    for figures, labels in (spans.overall, {0, 1}), (spans.labels[0], {0}), (spans.labels[1], {1}):
        kept = [[{span for span in one if span[2] in labels} for one in own] for own in units]
        sides = [side for own in kept for side in permutations(own, 2)]
        count, exact = sum(len(a) for a, _ in sides), sum(len(a & b) for a, b in sides)
        near = sum(bool(characters([span]) & characters(b)) for a, b in sides for span in a)
        assert (figures.spans, figures.exact, figures.overlapping) == (count, exact, near)
        assert figures.exact_f1.value == approx(exact / count)
        assert figures.overlap_f1.value == approx(near / count)
        marked = [list(map(characters, own)) for own in kept]
        alike = [len(a & b & c) / len(a | b | c) if a | b | c else 1 for a, b, c in marked]
        assert figures.jaccard.value == approx(sum(alike) / len(alike))

    for label in 0, 1:
        rows = [
            (who, (unit, start), bool(characters(own) & characters([(start, start + 2, label)])))
            for unit, who, own in answers
            for start in range(OFFSET, OFFSET + len(TEXT), 3)
        ]
        assert tokens.labels[label].alpha.value == approx(AnnotationTask(rows).alpha())
    matched = sum(len(a & b) for own in units for a, b in combinations(own, 2))
    assert spans.outcomes["correct"] == matched


def test_the_six_outcomes():
    right = [(0, 2, 0), (10, 12, 0), (20, 22, 0), (30, 32, 0), (50, 52, 0)]
    given = [(0, 2, 0), (10, 13, 0), (20, 22, 1), (31, 33, 1), (52, 54, 0)]
    assert outcomes(given, right) == dict.fromkeys(OUTCOMES, 1)


@seeded
def test_outcomes_use_each_span_once_and_match_as_many_as_can_be(seed):
    rng = random.Random(seed)
    for _ in range(150):
        given, right = random_spans(rng, 4, labels=1), random_spans(rng, 4, labels=1)
        found = outcomes(given, right)
        assert found.total() - found["missing"] == len(given)
        assert found.total() - found["unnecessary"] == len(right)
        fewer, more = sorted((given - right, right - given), key=len)
        assert found["wrong_span"] == max(
            sum(a[0] < b[1] and b[0] < a[1] for a, b in zip(fewer, partners, strict=True))
            for partners in permutations(more, len(fewer))
        )


def test_f1_and_counts_tell_an_exact_match_from_a_near_miss():
    five = {(start, start + 2, 0) for start in range(OFFSET, OFFSET + 30, 6)}
    exact, near = (
        measured([(0, 0, five), (0, 1, {(OFFSET, OFFSET + length, 0)})])[0].overall
        for length in (2, 5)
    )
    assert (exact.spans, exact.exact, near.exact, near.overlapping) == (6, 2, 0, 2)
    assert exact.exact_f1.value == approx(1 / 3) == near.overlap_f1.value
    assert near.exact_f1.value == 0


def test_what_was_not_asked_is_neither_agreed_nor_missed():
    a, b = (OFFSET, OFFSET + 2, 0), (OFFSET + 3, OFFSET + 5, 1)
    unasked = [(0, 0, {a}), (0, 1, set(), {0, 1})]
    spans, tokens = measured(
        [*unasked, (1, 0, {a, b}), (1, 1, {a}, {1}), (2, 0, {a}), (2, 1, set())]
    )
    assert (spans.overall.jaccard.value, spans.overall.jaccard.n) == (0.5, 2)
    assert (spans.overall.spans, spans.labels[1].spans) == (3, 0)
    assert [label.percent.n for label in tokens.labels] == [20, 10]


def test_steps_that_differ_agree_on_their_move():
    answers = [(0, who, {(OFFSET, OFFSET + 2, who + 1)}) for who in (0, 1)]
    spans, tokens = measured(answers, tree_of(["M", "M/x", "M/y"]))
    assert [label.exact_f1.value for label in spans.labels] == [1, 0, 0]
    assert tokens.coarse.alpha.value == 1 and spans.outcomes["wrong_label"] == 1


@pytest.mark.parametrize("answers", [[], [(0, 0, {(OFFSET, OFFSET + 2, 0)}), (1, 1, set())]])
def test_nothing_in_common_is_no_overlap(answers):
    spans, tokens = measured(answers)
    for figure in spans.overall.exact_f1, spans.overall.jaccard, tokens.fine.alpha:
        assert figure.value is None and "no overlap" in figure.reason
