"""Exact tests against SciPy and statsmodels, and the thresholds' promise in simulation."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from ml_service.answers import final_labels, read_answer, read_check, with_auto_code
from ml_service.autocode import binomial
from ml_service.autocode.coding import codes
from ml_service.autocode.ladder import Result, climb
from ml_service.autocode.proposals import Proposals, checking_order, passing
from ml_service.data import LabelTree
from ml_service.hierarchy import Hierarchy
from tests.ml_service.synthetic import FIRM, LEAVE, NAMES, OFFER, PARENTS, PAY, SKILLS, SOCIAL

ONE_LABEL = Hierarchy(LabelTree(("Pay",), (None,), multiple=True))


def test_the_smallest_samples_are_the_published_ones():
    assert [binomial.sample_size(errors, 0.95) for errors in range(4)] == [59, 93, 124, 153]
    assert [binomial.sample_size(0, target) for target in (0.99, 0.999)] == [299, 2995]
    assert [binomial.errors_allowed(size, 0.95) for size in (58, 59, 92, 93)] == [-1, 0, 0, 1]


@given(st.integers(1, 5000), st.floats(0, 1), st.floats(0.5, 0.999))
def test_tests_and_intervals_are_exact(size, share, target):
    hits, allowed = round(share * size), binomial.errors_allowed(size, target)
    chances = stats.binom.cdf([allowed, allowed + 1], size, 1 - target)
    assert chances[0] - 1e-9 <= 0.05 < chances[1] + 1e-9
    found = binomial.exact_share(hits, size, none="")
    expected = proportion_confint(hits, size, method="beta")
    assert (found.low, found.high) == pytest.approx(expected, abs=1e-6)


def proposed(scores, right, known=0):
    rows = np.arange(len(scores))
    sampled, none = rows < known, np.zeros(len(rows), dtype=np.int64)
    confirmed = (right & sampled).astype(np.float32)
    scores, units = scores.astype(np.float32), (rows[known:], rows[:known])
    return Proposals(rows, none, scores, sampled, confirmed, ~sampled, *units, none[:1])


def checked_to_the_end(proposals, right, target=0.95):
    answers = np.where(right, Result.RIGHT, Result.WRONG).astype(np.int8)
    results = np.where(proposals.known, answers, 0).astype(np.int8)
    while True:
        found = climb(proposals, np.arange(1), ONE_LABEL, results, target)
        if not found.next or found.next.failed:
            return found, results
        results[found.next.missing] = answers[found.next.missing]


@pytest.mark.parametrize("known", [0, 400])
def test_a_confident_model_just_short_of_the_target_passes_one_time_in_twenty_at_most(known):
    random, passed = np.random.default_rng(0), []
    for _ in range(200):
        right = random.random(4000) < 0.949
        proposals = proposed(1 - 0.01 * random.random(4000), right, known)
        passed.append(checked_to_the_end(proposals, right)[0].passed is not None)
    assert stats.binomtest(sum(passed), 200, 0.05, "greater").pvalue > 0.05


def test_a_good_model_codes_most_of_what_it_could_and_holds_the_target():
    random, shares, held = np.random.default_rng(0), [], []
    for _ in range(40):
        scores = 1 - 0.6 * random.random(8000) ** 8
        right = random.random(8000) < scores
        found, results = checked_to_the_end(proposed(scores, right), right)
        coded = scores >= (found.passed.rung.threshold if found.passed else 2)
        shares.append(coded.mean())
        held += [right[coded & (results == 0)].mean() >= 0.95] if found.passed else []
    assert np.mean(shares) > 0.7 and all(held)


def test_the_sample_is_fixed_before_its_answers():
    scores, everything = np.linspace(1, 0.99, 3000), np.ones(3000, dtype=np.bool_)
    proposals = proposed(np.random.default_rng(0).permutation(scores), everything)
    results = np.zeros(3000, dtype=np.int8)
    first = climb(proposals, np.arange(1), ONE_LABEL, results, 0.95).next
    results[first.cases[:-1]], results[first.cases[-1]] = Result.RIGHT, Result.DISPUTED
    waiting = climb(proposals, np.arange(1), ONE_LABEL, results, 0.95).next
    assert (first.rung.size, first.rung.allowed) == (59, 0)
    assert (waiting.rung, waiting.passed, waiting.failed) == (first.rung, False, False)
    # Further right answers elsewhere cannot make up for a wrong one.
    results[:], results[first.cases[0]] = Result.RIGHT, Result.WRONG
    assert climb(proposals, np.arange(1), ONE_LABEL, results, 0.95).passed is None


def test_a_stratum_without_reference_units_gets_its_share_of_the_checks():
    strata, known = np.repeat([0, 1], [3000, 1000]), np.arange(4000) < 300
    order = checking_order(strata, np.bincount(strata)[strata], known, seed=0)
    assert strata[order[:200]].sum() in (49, 50, 51)
    assert order[:200][strata[order[:200]] == 0][:100].tolist() == list(range(100))


def test_a_move_is_given_only_without_a_step_and_an_uncoded_move_leaves_the_unit_open():
    units = np.array([0, 0, 1, 1, 2, 2, 2])
    labels = np.array([OFFER, PAY, OFFER, LEAVE, OFFER, PAY, FIRM])
    scores = np.array([0.91, 0.9, 0.99, 0.98, 0.99, 0.95, 0.6], dtype=np.float32)
    passed = passing(labels, scores, {OFFER: 0.95, PAY: float(scores[1])})
    found = codes(units, labels, passed, Hierarchy(LabelTree(NAMES, PARENTS, multiple=True)))
    assert labels[found.given].tolist() == [PAY, OFFER, PAY]
    assert (set(units[found.complete]), set(units[found.in_full])) == ({0, 1}, {0})


@pytest.mark.parametrize(
    ("accepted", "rejected", "multiple", "expected"),
    [
        ([OFFER], [], False, {OFFER, PAY}),
        ([], [LEAVE], False, {OFFER, PAY}),
        ([SOCIAL], [], True, {OFFER, PAY, SKILLS, SOCIAL}),
        ([SOCIAL], [], False, None),
        ([], [PAY], True, None),
        ([], [OFFER], True, None),
        ([OFFER], [PAY], False, None),
    ],
)
def test_an_auto_code_gives_way_to_people(accepted, rejected, multiple, expected):
    def beside(verdict):
        final = final_labels([verdict], None, parents, multiple=multiple)
        return with_auto_code([PAY], final, parents, multiple=multiple)

    parents = dict(enumerate(PARENTS))
    assert beside(read_check(accepted, rejected, parents)) == expected
    assert beside(read_answer([PAY], (), parents)) is None


def test_a_reference_sample_allows_for_the_easy_units_that_people_picked_out():
    random, passed = np.random.default_rng(0), []
    for _ in range(200):
        # Three in ten of the corpus's units were right and have left the pool.
        right = random.random(4000) < np.where(np.arange(4000) < 600, 0.3 + 0.7 * 0.949, 0.949)
        proposals = proposed(1 - 0.01 * random.random(4000), right, 600)
        proposals = replace(proposals, taught=np.array([1714]))
        passed.append(checked_to_the_end(proposals, right)[0].passed is not None)
    assert stats.binomtest(sum(passed), 200, 0.05, "greater").pvalue > 0.05
