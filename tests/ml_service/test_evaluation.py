import json
from dataclasses import asdict
from functools import cache

import numpy as np
import pytest
from scipy.stats import binomtest, norm
from sklearn.metrics import f1_score, precision_recall_fscore_support, roc_auc_score

from ml_service.data import NO, NOT_ASKED, YES, Answers, LabelTree
from ml_service.evaluation import ReferenceSample, evaluate
from ml_service.learner import train
from tests.ml_service.synthetic import job_ads

TREE = LabelTree(("a", "b", "c"), (None,) * 3, multiple=False)


@cache
def top_label_model():
    return train(job_ads().features, TREE, Answers(np.arange(0), np.zeros((0, 3), np.int8)))


def scores_of(targets, probabilities, documents=None, weights=None, units=None):
    units = np.arange(len(targets)) if units is None else units
    sample = ReferenceSample(
        Answers(units, np.int8(targets)), np.ones(len(units)) if weights is None else weights
    )
    documents = np.arange(len(units)) if documents is None else documents
    return evaluate(top_label_model(), sample, np.float32(probabilities), documents, "reference", 0)


def noisy(size, seed=0):
    random = np.random.default_rng(seed)
    targets = np.eye(3, dtype=np.int8)[random.integers(3, size=size)]
    return targets, (0.1 + 0.25 * targets + 0.5 * random.random((size, 3))).round(1)


def test_weighted_figures_with_ties_match_scikit_learn():
    targets, found = noisy(200)
    weights, guesses = (
        np.random.default_rng(1).uniform(0.5, 3, 200),
        np.eye(3)[found.argmax(axis=1)],
    )
    scores = scores_of(targets, found, weights=weights)
    close = lambda expected: pytest.approx(expected, abs=1e-5)  # noqa: E731
    assert scores.auc.value == close(roc_auc_score(targets, found, sample_weight=weights))
    assert scores.f1.value == close(
        f1_score(targets, guesses, average="macro", sample_weight=weights)
    )
    assert scores.accuracy.value == close(
        np.average((targets * guesses).sum(axis=1), weights=weights)
    )
    expected = precision_recall_fscore_support(targets, guesses, sample_weight=weights)
    for name, values in zip(("precision", "recall", "f1"), expected, strict=False):
        assert [getattr(label, name).value for label in scores.labels] == close(values)
    assert json.loads(json.dumps(asdict(scores), allow_nan=False)) == asdict(scores)


def test_cells_that_were_not_asked_are_left_out():
    targets, found = noisy(200)
    targets[:80, 0] = NOT_ASKED
    auc = scores_of(targets, found).labels[0].auc
    assert (auc.value, auc.n) == (pytest.approx(roc_auc_score(targets[80:, 0], found[80:, 0])), 120)


def test_a_disputed_unit_counts_once_and_half_right():
    targets = np.tile([[YES, NO, NO], [NO, YES, NO]], (30, 1))
    found, units = np.tile([0.8, 0.1, 0.1], (60, 1)), np.arange(60) // 2
    accuracy = scores_of(targets, found, units=units, weights=np.full(60, 0.5)).accuracy
    assert (accuracy.value, accuracy.n) == (0.5, 30)


def test_a_flawless_sample_still_has_an_interval():
    targets, _ = noisy(30)
    scores = scores_of(targets, targets)
    wilson = binomtest(30, 30).proportion_ci(method="wilson")
    assert (scores.accuracy.low, scores.accuracy.high) == pytest.approx(tuple(wilson))
    assert scores.auc.low < scores.auc.value == 1


def test_too_little_data_gives_reasons_that_name_no_answer():
    few = scores_of(*noisy(19))
    assert (few.basis, few.auc.value, few.auc.n) == ("none", None, 19)
    assert "20" in few.accuracy.reason

    alike = scores_of(np.tile([YES, NO, NO], (40, 1)), noisy(40)[1])
    assert alike.auc.value is None and alike.f1.value is None
    assert alike.labels[0] == alike.labels[1]
    assert alike.labels[0].auc.reason


def test_one_long_document_is_resampled_by_passage():
    scores = scores_of(*noisy(100), documents=np.zeros(100, dtype=np.int64))
    assert scores.auc.low < scores.auc.value < scores.auc.high


def test_the_auc_interval_covers_the_truth_when_documents_are_alike_inside():
    documents, truth = np.arange(320) // 8, norm.cdf(1 / np.sqrt(2))
    covered = []
    for seed in range(150):
        random = np.random.default_rng(seed)
        targets = np.eye(3, dtype=np.int8)[random.integers(2, size=40)[documents]]
        noise = 0.8 * random.normal(size=(40, 3))[documents] + 0.6 * random.normal(size=(320, 3))
        auc = scores_of(targets, norm.cdf(targets + noise), documents).labels[0].auc
        covered.append(auc.low <= truth <= auc.high)
    assert 0.89 <= np.mean(covered) < 1


def test_a_unit_without_a_label_does_not_count_against_the_top_label():
    targets = np.array([[YES, NO, NO]] * 25 + [[NO, NO, NO]] * 75)
    accuracy = scores_of(targets, np.where(targets == YES, 0.9, 0.01)).accuracy
    assert (accuracy.value, accuracy.n) == (1, 25)
