from itertools import combinations

import numpy as np
import pytest
from statsmodels.stats.inter_rater import cohens_kappa

from ml_service.agreement import cohen_kappa
from ml_service.data import NOT_ASKED


def measure(answers, per_document=1, **options):
    """`answers` is annotators by units by labels."""
    people, count, _ = answers.shape
    units = np.tile(np.arange(count), people)
    options.setdefault("annotators", np.repeat(np.arange(people), count))
    targets = np.concatenate(answers).astype(np.int8)
    return cohen_kappa(units=units, documents=units // per_document, targets=targets, **options)


def simulate(kappa, prevalence, documents, per_document=1, people=2, labels=1):
    """Each person copies the truth or guesses. Prevalence and care differ between documents."""
    rng = np.random.default_rng(0)
    shape = (people, documents * per_document, labels)

    def by_document(mean):
        return rng.beta(4 * mean, 4 * (1 - mean), (documents, labels)).repeat(per_document, axis=0)

    truth = rng.random(shape[1:]) < by_document(prevalence)
    # Kappa is the mean square of care, which for this beta distribution is 0.8 m^2 + 0.2 m.
    care = by_document(max(np.roots([0.8, 0.2, -kappa])))
    return np.where(rng.random(shape) < care, truth, rng.random(shape) < prevalence).astype(int)


def oracle(first, second):
    return cohens_kappa(np.bincount((2 * first + second).ravel(), minlength=4).reshape(2, 2))


def test_two_annotators_match_statsmodels():
    answers = simulate(0.6, 0.2, 3000)
    answers[0, :200] = 1
    (label,), expected = measure(answers).labels, oracle(*answers)
    assert label.kappa.value == pytest.approx(expected.kappa, abs=1e-12)
    assert label.kappa.high - label.kappa.low == pytest.approx(3.92 * expected.std_kappa, rel=0.01)
    assert label.observed == pytest.approx(np.mean(answers[0] == answers[1]))
    assert (label.kappa.n, label.positives) == (3000, answers.any(axis=0).sum())


def test_more_annotators_give_the_pairs_mean_weighted_by_chance_disagreement():
    answers = simulate(0.6, 0.2, 500, people=3)
    answers[0, :100] = 1
    pairs = list(combinations(answers, 2))
    chance = [a.mean() + b.mean() - 2 * a.mean() * b.mean() for a, b in pairs]
    expected = np.average([oracle(*pair).kappa for pair in pairs], weights=chance)
    assert measure(answers).labels[0].kappa.value == pytest.approx(expected)


def test_200_annotators_who_rarely_meet_twice():
    annotators = np.random.default_rng(1).random((3000, 200)).argsort()[:, :2].T.ravel()
    kappa = measure(simulate(0.7, 0.2, 3000), annotators=annotators).labels[0].kappa
    assert 0.6 < kappa.low < 0.7 < kappa.high < 0.8


def test_units_that_one_of_the_pair_was_not_asked_about_are_left_out():
    answers = simulate(0.6, 0.3, 300, labels=2)
    answers[0, :100, 1] = NOT_ASKED
    whole, part = measure(answers).labels
    assert (whole.kappa.n, part.kappa.n) == (300, 200)
    assert part.kappa.value == pytest.approx(oracle(*answers[:, 100:, 1]).kappa)


def test_a_weight_counts_like_copies_of_the_unit():
    answers, weights = simulate(0.6, 0.3, 300), np.repeat([1, 3], 150)
    kappa = measure(answers, weights=np.tile(weights, 2).astype(float)).labels[0].kappa
    assert kappa.value == pytest.approx(oracle(*answers.repeat(weights, axis=1)).kappa)


def test_copies_within_a_document_do_not_narrow_the_interval():
    answers = simulate(0.6, 0.3, 200)
    once, copied = (measure(answers.repeat(n, axis=1), n).labels[0].kappa for n in (1, 10))
    assert (copied.low, copied.high) == pytest.approx((once.low, once.high), abs=0.002)


@pytest.mark.parametrize(
    ("first", "second", "reason", "observed"),
    [
        ([1, NOT_ASKED], [NOT_ASKED, 1], "no overlap", None),
        ([1, 1, 1], [1, 1, 1], "no variation", 1),
        ([0, 0, 0], [0, 0, 0], "no variation", 1),
        ([1, 1, 0, 0], [1, 0, 0, 0], "too little data", 0.75),
    ],
)
def test_undefined_figures_give_their_reason(first, second, reason, observed):
    agreement = measure(np.array([first, second])[..., None], groups={"all": [0]})
    (label,) = agreement.labels
    assert (label.kappa.value, agreement.means["all"].value) == (None, None)
    assert label.kappa.reason.startswith(reason)
    assert label.observed == observed


def test_perfect_agreement_keeps_an_interval_and_the_mean_skips_undefined_labels():
    answers = np.zeros((2, 100, 2), dtype=int)
    answers[:, :20, 0] = 1
    agreement = measure(answers, groups={"all": [0, 1]})
    kappa = agreement.labels[0].kappa
    assert 0.8 < kappa.low < 0.95
    assert kappa.value == kappa.high == 1
    assert agreement.means["all"] == kappa


@pytest.mark.parametrize(
    ("kappa", "prevalence", "documents", "per_document", "people"),
    [(0.6, 0.3, 200, 1, 2), (0.8, 0.02, 200, 8, 2), (0.95, 0.2, 30, 20, 2), (0.6, 0.2, 60, 10, 3)],
)
def test_intervals_cover_about_95_percent(kappa, prevalence, documents, per_document, people):
    answers = simulate(kappa, prevalence, documents, per_document, people, labels=1200)
    groups = {str(first): range(first, first + 3) for first in range(0, 1200, 3)}
    agreement = measure(answers, per_document, groups=groups)
    for estimates in [label.kappa for label in agreement.labels], agreement.means.values():
        assert 0.92 <= np.mean([e.low <= kappa <= e.high for e in estimates]) <= 0.98
