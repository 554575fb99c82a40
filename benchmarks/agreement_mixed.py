"""Interval coverage for figures whose true value has no formula: it comes from a huge sample."""

import numpy as np

from benchmarks.figures import Figure
from ml_service.agreement.labels import Codes
from ml_service.agreement.pairs import Ratings
from ml_service.agreement.report import Report
from ml_service.agreement.spans import as_tokens, span_report
from ml_service.data import LabelTree
from tests.support.ratings import coverage

RUNS, DOCUMENTS, SIZE, HUGE = 500, 40, 8, 20_000
TREE = LabelTree(("A", "A/x", "A/y", "B", "B/x", "B/y"), (None, 0, 0, None, 3, 3), True)
STEPS, RATES = [1, 2, 4, 5], np.array([0.3, 0.15, 0.2, 0.05])
TEXT = "word " * 10


def measure():
    for kind in (of_labels, of_spans):
        rng = np.random.default_rng(0)
        truths, runs = kind(rng, HUGE), [kind(rng, DOCUMENTS) for _ in range(RUNS)]
        for name, truth in truths.items():
            share = coverage([run[name] for run in runs], truth.value)
            yield Figure(f"Coverage, {DOCUMENTS} x {SIZE}: {name}", share, 0.98, 0.92)


def two_people(rng, documents, columns, rates):
    """Their yeses by unit and column. Rates and care differ between documents."""

    def by_document(mean, width):
        return rng.beta(4 * mean, 4 * (1 - mean), (documents, width)).repeat(SIZE, axis=0)

    truth = rng.random((documents * SIZE, columns)) < by_document(rates, columns)
    careful = rng.random((2, *truth.shape)) < by_document(0.8, 1)
    units = np.tile(np.arange(len(truth)), 2)
    ratings = Ratings(units, np.repeat([0, 1], len(truth)), units // SIZE)
    return ratings, np.concatenate(np.where(careful, truth, rng.random(careful.shape) < rates))


def of_labels(rng, documents):
    ratings, yes = two_people(rng, documents, len(STEPS), RATES)
    table = np.zeros((len(yes), len(TREE.names)), dtype=np.int8)
    table[:, STEPS] = yes
    table[:, [0, 3]] = yes.reshape(-1, 2, 2).any(axis=2)
    codes = Codes(table, np.arange(len(table)), TREE)
    report = Report(ratings, codes)
    weights = 1.0 + 4 * (ratings.documents % 4 == 0)
    weighted = Report(Ratings(ratings.units, ratings.annotators, ratings.documents, weights), codes)
    return {
        "alpha with MASI": report.fine.alpha,
        "step given move": report.by_label.figures(1).given_move.cohen,
        "kappa in a weighted sample": weighted.by_label.figures(1).cohen,
    }


def of_spans(rng, documents):
    """A span is one word or two, at any of five places."""
    ratings, yes = two_people(rng, documents, 5, 0.15)
    lengths = np.where(rng.random(yes.shape) < 0.2, 9, 4)
    answers = [
        (
            [
                (10 * place, 10 * place + int(length[place]), 0)
                for place in np.flatnonzero(row).tolist()
            ],
            (),
        )
        for row, length in zip(yes, lengths, strict=True)
    ]
    tree = LabelTree(("Name",), (None,), True)
    spans = span_report(ratings, answers, tree).overall
    texts = dict.fromkeys(range(documents * SIZE), (0, TEXT))
    return {
        "exact F1": spans.exact_f1,
        "overlap F1": spans.overlap_f1,
        "Jaccard": spans.jaccard,
        "kappa by token": Report(*as_tokens(ratings, answers, texts, tree)).labels[0].cohen,
    }
