"""What counts as agreeing: missing, unasked, weighted and reordered answers."""

import random
from collections import Counter
from dataclasses import asdict
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from ml_service.agreement import pairs
from ml_service.agreement.bands import verdict
from ml_service.agreement.intervals import Figure
from ml_service.agreement.leanings import leanings
from ml_service.cost import effort
from tests.support.answers import random_answers, report_on

seeded = pytest.mark.parametrize("seed", range(4))
STEPS = ["A/x", "A/y", "B/x", "B/z", "C"]
TREE = ["A", "B", *STEPS]


def figures_of(report):
    """Every figure, by its path."""
    parts = {"fine": report.fine, "coarse": report.coarse, "scale": report.scale}
    parts |= dict(zip(report.codes.tree.names, report.labels, strict=True))

    def walk(path, part):
        if isinstance(part, dict) and "value" in part:
            yield path, Figure(**part)
        elif isinstance(part, dict):
            for key, inner in part.items():
                yield from walk(f"{path}.{key}", inner)

    return dict(found for key, part in parts.items() if part for found in walk(key, asdict(part)))


def field(report, name):
    return {path: getattr(figure, name) for path, figure in figures_of(report).items()}


@seeded
def test_the_order_of_rows_labels_and_people_changes_nothing(seed):
    answers = random_answers(seed, STEPS, missing=0.2, several=seed % 2)
    rng = random.Random(seed)
    moved = [(7 * unit, 90 - who, own) for unit, who, own in rng.sample(answers, len(answers))]
    first, second = report_on(answers, TREE), report_on(moved, rng.sample(TREE, len(TREE)))
    for name in "value", "low", "high", "n":
        assert field(second, name) == approx(field(first, name), abs=1e-6)


@seeded
def test_a_weight_counts_like_copies_of_the_unit(seed):
    answers = random_answers(seed, "123", units=150)
    weights = np.random.default_rng(seed).integers(1, 4, 150)
    copies = [(4 * u + i, who, own) for u, who, own in answers for i in range(weights[u])]
    weighted = report_on(answers, "123", "interval", weights=1.0 * weights)
    copied = report_on(copies, "123", "interval", size=4)
    for path, value in field(weighted, "value").items():
        # Alpha's correction for a small sample goes by the real number of answers.
        is_alpha = path.endswith(("alpha", "nominal", "ordinal", "interval"))
        assert value == approx(field(copied, "value")[path], abs=2e-3 if is_alpha else 1e-9), path
        if path == "fine.cohen":
            assert weighted.fine.cohen.n == 150
    scaled = report_on(answers, "123", "interval", weights=100.0 * weights)
    assert field(scaled, "low") == approx(field(weighted, "low"), abs=1e-6)


@seeded
def test_a_label_that_was_not_asked_is_missing_and_not_a_no(seed):
    answers = random_answers(seed, "abc", several=True)
    early = [(u, who, own - {"c"}, "c") for u, who, own in answers if who == 0 and u < 30]
    rest = [answer for answer in answers if answer[1] or answer[0] >= 30]
    report = report_on(early + rest, "abc")
    for label, same in (0, answers), (2, rest):
        ours, theirs = report.labels[label], report_on(same, "abc").labels[label]
        assert (ours.alpha.value, ours.cohen.value) == approx(
            (theirs.alpha.value, theirs.cohen.value)
        )


def test_whole_answers_are_compared_on_what_both_were_asked():
    answers = [
        (0, 0, "a", "c"),
        (0, 1, "ac"),
        (1, 0, "b"),
        (1, 1, "b"),
        (2, 0, "", "abc"),
        (2, 1, "a"),
    ]
    fine = report_on(answers, "abc").fine
    assert (fine.percent.value, fine.percent.n, fine.alpha.value) == (1, 2, 1)


def test_a_move_alone_counts_for_the_move_and_says_nothing_about_its_steps():
    answers = [(0, 0, ["A"]), (0, 1, ["A/x"]), (1, 0, ["B/x"]), (1, 1, ["B/x"])]
    report = report_on(answers, TREE)
    assert (report.coarse.alpha.value, report.coarse.alpha.n, report.fine.percent.n) == (1, 2, 1)
    assert [report.labels[TREE.index(name)].percent.n for name in ("A", "A/x", "B/x")] == [2, 1, 2]
    assert report.confusions(5) == []


@pytest.mark.parametrize("level", ["nominal", "ordinal"])
@pytest.mark.parametrize("names", ["", "XY"])
@pytest.mark.parametrize("answers", [[], [(0, 0, ""), (1, 1, "")]])
def test_nothing_in_common_is_no_overlap_and_not_perfect(answers, names, level):
    report = report_on(answers, names, level)
    assert "no overlap" in report.fine.alpha.reason and "no overlap" in report.fine.cohen.reason
    assert all(one.value is None and one.reason for one in figures_of(report).values())
    assert (
        report.teams([0, 1])
        == report.confusions(3)
        == []
        == leanings(report.pairs, report.codes, 0)
    )
    assert report.with_the_others(0).value is None


@pytest.mark.parametrize("label", ["X", ""])
def test_the_same_answer_throughout_is_undefined_with_full_observed_agreement(label):
    fine = report_on([(*seat, label) for seat in product(range(3), range(2))], label).fine
    for figure in fine.alpha, fine.fleiss, fine.cohen:
        assert figure.value is None and "100% observed" in figure.reason and figure.n == 3
    assert fine.percent.value == 1


def test_the_same_labels_in_another_order_agree_fully():
    report = report_on([(0, 0, "XY"), (0, 1, "YX"), (1, 0, "Z"), (1, 1, "Z")], "XYZ")
    for figures in report.fine, *report.labels:
        assert figures.alpha.value == figures.cohen.value == figures.percent.value == 1


def test_a_partial_match_leaves_only_the_extra_label_in_dispute():
    report = report_on([(0, 0, "XY"), (0, 1, "X"), (1, 0, "Z"), (1, 1, "Z")], "XYZ")
    assert [figures.disagreements for figures in report.labels] == [0, 1, 0]
    assert report.labels[0].cohen.value == 1 and 0.5 < report.fine.alpha.value < 1


ANSWERS = st.dictionaries(
    st.tuples(st.integers(0, 7), st.integers(0, 3)),
    st.tuples(st.sets(st.sampled_from(TREE), max_size=2), st.sets(st.sampled_from(TREE))),
)


@pytest.mark.filterwarnings("error")
@settings(max_examples=120)
@given(ANSWERS, st.sampled_from(["nominal", "ordinal"]))
def test_any_answers_give_a_value_inside_its_interval_or_a_reason(answers, level):
    report = report_on([(*seat, *said) for seat, said in answers.items()], TREE, level)
    further = [report.with_the_others(0), *(team.cohen for team in report.teams(range(4)))]
    for figure in *figures_of(report).values(), *further:
        if figure.value is None:
            assert figure.reason
        else:
            assert -np.inf < figure.low <= figure.value <= figure.high <= 1 and figure.n
            assert figure.low < figure.high


@seeded
def test_confusions_count_the_pairs_that_gave_one_label_for_another(seed):
    answers = random_answers(seed, STEPS, missing=0.2, several=True)
    counts = Counter(
        frozenset(swap)
        for (unit, _, a), (other, _, b) in combinations(answers, 2)
        if unit == other
        for swap in product(a - b, b - a)
    )
    found = report_on(answers, TREE).confusions(100)
    assert {frozenset((TREE[c.first], TREE[c.second])): c.pairs for c in found} == counts
    assert [one.pairs for one in found] == sorted(counts.values(), reverse=True)


@seeded
def test_leanings_are_the_labels_that_a_sign_test_finds(seed):
    answers = random_answers(seed, "abcd", people=2, units=600)
    report, wanted = report_on(answers, "abcd"), []
    for label, name in enumerate("abcd"):
        theirs, own = (np.array([name in a for _, w, a in answers if w == who]) for who in (0, 1))
        z = abs(own.sum() - theirs.sum()) / np.sqrt((own != theirs).sum())
        wanted += [(z, label, own.sum(), theirs.sum())] * int(z > 3)
    found = [(one.label, one.own, one.others) for one in leanings(report.pairs, report.codes, 1)]
    assert found == [row[1:] for row in sorted(wanted, reverse=True)]
    assert report.with_the_others(1).value == approx(report.fine.cohen.value)


def test_too_many_pairs_are_refused_before_they_are_made():
    with pytest.raises(pairs.TooManyPairs, match="12,497,500 pairs"):
        report_on([(0, who, "a") for who in range(5000)], "a")


def test_reliable_takes_a_high_value_a_high_interval_and_enough_data():
    figures = [Figure(0.85, 0.7), Figure(0.85, 0.6), Figure(0.6, 0.5), Figure(1, 0.9, reason="few")]
    found = [verdict(figure, "krippendorff") for figure in figures]
    assert found == ["reliable", "tentative", "unreliable", "unknown"]


def test_the_cost_of_the_published_study():
    cost = effort(answers=2 * 63_504, seconds=10, coders=2, hours_per_day=5, meeting_hours=22)
    assert (cost.hours_per_coder, cost.days, cost.hours) == (approx(176.4), 36, approx(374.8))
    assert effort(answers=3600, seconds=10, coders=1, hours_per_day=5).days == 2
