"""The coefficients against NLTK, statsmodels, SciPy and their definitions."""

from collections import Counter
from itertools import combinations, permutations

import numpy as np
import pytest
from nltk.metrics import binary_distance, masi_distance
from nltk.metrics.agreement import AnnotationTask
from pytest import approx
from scipy.stats import pearsonr
from statsmodels.stats.inter_rater import cohens_kappa, fleiss_kappa

from ml_service.agreement.distances import interval
from tests.support.answers import random_answers, report_on

seeded = pytest.mark.parametrize("seed", range(5))
STEPS = ["A/x", "A/y", "B/x", "B/z", "C"]
TREE = ["A", "B", *STEPS]


def task(answers, distance=binary_distance, read=lambda labels: labels):
    return AnnotationTask([(who, unit, read(labels)) for unit, who, labels in answers], distance)


def column(answers, person, read):
    return np.array([read(labels) for _, who, labels in answers if who == person])


def number(labels):
    (only,) = labels
    return float(only)


def table_of(answers, names):
    table = np.zeros((len(names), len(names)))
    sides = (column(answers, person, lambda own: names.index(min(own))) for person in (0, 1))
    np.add.at(table, tuple(sides), 1)
    return table


def has(name):
    return lambda labels: any(label == name or label.startswith(f"{name}/") for label in labels)


@seeded
def test_nominal_alpha_with_missing_answers_matches_nltk_at_every_level(seed):
    answers = random_answers(seed, STEPS, people=4, missing=0.35)
    report = report_on(answers, TREE)
    assert report.fine.alpha.value == approx(task(answers).alpha())
    assert report.fine.alpha.n == sum(n > 1 for n in Counter(u for u, _, _ in answers).values())
    assert report.coarse.alpha.value == approx(task(answers, read=lambda x: min(x)[0]).alpha())
    for name, figures in zip(TREE, report.labels, strict=True):
        alpha = figures.alpha
        assert alpha.value == approx(task(answers, read=has(name)).alpha())
        assert alpha.value == approx(1 - alpha.observed / alpha.expected)


@seeded
def test_alpha_on_sets_matches_nltk_with_the_masi_distance(seed):
    answers = random_answers(seed, STEPS, people=4, missing=0.3, several=True)
    fine = report_on(answers, TREE).fine
    # NLTK divides by zero where both sets are empty.
    oracle = task(answers, lambda a, b: masi_distance(a, b) if a or b else 0)
    assert (fine.distance, fine.alpha.value) == ("masi", approx(oracle.alpha()))


@seeded
def test_kappas_match_nltk_and_statsmodels(seed):
    answers = random_answers(seed, STEPS)
    report, oracle = report_on(answers, TREE), task(answers)
    counts = np.zeros((60, len(STEPS)))
    for unit, _, labels in answers:
        counts[unit, STEPS.index(min(labels))] += 1
    assert report.fine.fleiss.value == approx(oracle.pi()) == fleiss_kappa(counts)
    assert report.fine.cohen.value == approx(oracle.kappa())
    assert report.fine.percent.value == approx(oracle.avg_Ao()) == report.fine.fleiss.observed
    assert [(team.first, team.second, team.cohen.value) for team in report.teams([0, 1, 2])] == [
        (a, b, approx(oracle.kappa_pairwise(a, b))) for a, b in combinations(range(3), 2)
    ]
    for name, figures in zip(TREE, report.labels, strict=True):
        binary = task(answers, read=has(name))
        assert (figures.cohen.value, figures.fleiss.value) == approx((binary.kappa(), binary.pi()))
    steps = [figures.cohen.value for figures in report.labels[2:]]
    assert report.fine.mean.cohen.value == approx(np.mean(steps))


@seeded
def test_kappa_on_sets_is_pooled_over_the_labels(seed):
    answers = random_answers(seed, STEPS, people=2, several=True)
    a, b = (np.array([column(answers, who, has(name)) for name in STEPS]) for who in (0, 1))
    p, q = a.mean(axis=1), b.mean(axis=1)
    pooled = 1 - (a != b).mean() / np.mean(p * (1 - q) + q * (1 - p))
    assert report_on(answers, TREE).fine.cohen.value == approx(pooled)


@seeded
def test_the_error_of_independent_units_is_that_of_statsmodels(seed):
    answers = random_answers(seed, "abc", people=2, units=3000)
    report, oracle = report_on(answers, "abc"), cohens_kappa(table_of(answers, "abc"))
    fit = report.whole.compared.cohen(report.whole.points)
    assert (fit.value, np.linalg.norm(fit.influence)) == approx((oracle.kappa, oracle.std_kappa))
    ends = report.fine.cohen.low, report.fine.cohen.high
    assert ends == approx((oracle.kappa_low, oracle.kappa_upp), abs=0.002)

    yes = [(unit, who, "a" if "a" in labels else "b") for unit, who, labels in answers]
    fit = report.by_label.comparison(0).cohen(interval([0, 1]))
    assert np.linalg.norm(fit.influence) == approx(cohens_kappa(table_of(yes, "ab")).std_kappa)


@seeded
def test_shares_of_a_label_follow_their_definitions(seed):
    answers = random_answers(seed, STEPS, people=2, several=True)
    figures = report_on(answers, TREE).labels[TREE.index("A/x")]
    a, b = (column(answers, who, has("A/x")) for who in (0, 1))
    assert figures.percent.value == approx(np.mean(a == b))
    assert figures.positive.value == approx(2 * (a & b).sum() / (a.sum() + b.sum()))
    assert figures.prevalence.value == approx(np.mean([a, b]))
    assert (figures.positives, figures.disagreements) == ((a | b).sum(), (a != b).sum())
    within = [answer for answer in answers if has("A")(answer[2])]
    assert figures.given_move.alpha.value == approx(task(within, read=has("A/x")).alpha())


@seeded
@pytest.mark.parametrize("points", [["1", "2", "5", "9"], ["9", "5", "2", "1"], ["-1", "0", "0.5"]])
def test_scales_of_two_people_match_statsmodels_and_scipy(seed, points):
    answers = random_answers(seed, points, people=2)
    scale, values = report_on(answers, points, "interval").scale, np.array(points, float)
    gaps, table = abs(values[:, None] - values), table_of(answers, points)
    assert scale.linear.value == approx(cohens_kappa(table, weights=gaps).kappa)
    assert scale.quadratic.value == approx(cohens_kappa(table, weights=gaps**2).kappa)
    assert scale.pearson.value == approx(pearsonr(*(column(answers, w, number) for w in (0, 1)))[0])


def test_named_points_are_evenly_spaced():
    points = ["low", "middle", "high", "top"]
    answers = random_answers(0, points, people=2)
    scale, table = report_on(answers, points, "ordinal").scale, table_of(answers, points)
    assert scale.linear.value == approx(cohens_kappa(table, wt="linear").kappa)
    assert scale.quadratic.value == approx(cohens_kappa(table, wt="quadratic").kappa)


@seeded
def test_ordinal_and_interval_alpha_follow_krippendorff(seed):
    answers = random_answers(seed, "1259", people=4, missing=0.35)
    report = report_on(answers, "1259", "ordinal")
    assert report.scale.interval.value == approx(
        task(answers, lambda a, b: (a - b) ** 2, number).alpha()
    )

    by_unit = [[number(own) for at, _, own in answers if at == unit] for unit in range(60)]
    by_unit = [values for values in by_unit if len(values) > 1]
    counts = Counter(value for values in by_unit for value in values)

    def distance(a, b):
        between = sum(n for value, n in counts.items() if min(a, b) <= value <= max(a, b))
        return (between - (counts[a] + counts[b]) / 2) ** 2

    def disagreement(values):
        return sum(distance(a, b) for a, b in permutations(values, 2)) / (len(values) - 1)

    alpha = 1 - sum(map(disagreement, by_unit)) / disagreement(list(counts.elements()))
    assert report.fine.alpha == report.scale.ordinal and report.fine.alpha.value == approx(alpha)


def test_neither_an_unused_point_nor_a_large_offset_changes_a_scale():
    def values(points, offset=0):
        answers = [
            (unit, who, [str(int(min(own)) + offset)])
            for unit, who, own in random_answers(0, "125")
        ]
        scale = report_on(answers, [str(int(p) + offset) for p in points], "interval").scale
        return [figure.value for figure in vars(scale).values()]

    assert values("12345") == approx(values("125")) == values("125", 10**9)


def test_pairs_that_share_one_document_each_are_pooled():
    answers = [
        (u, u // 30 * 2 + who, own) for u, who, own in random_answers(0, "ab", people=2, units=300)
    ]
    fine = report_on(answers, "ab", size=30).fine
    assert fine.cohen.method and fine.cohen.value == fine.fleiss.value
