"""95% intervals hold the true value 92 to 98% of the time, or say that data is lacking."""

import numpy as np
import pytest

from ml_service.agreement.intervals import rate, share
from tests.support.answers import report_on
from tests.support.ratings import Design, coverage


@pytest.mark.parametrize(
    "design",
    [
        Design(0.6, 0.3, documents=200, size=1),
        Design(0.8, 0.02, documents=200, size=8),
        Design(0.7, 0.03, documents=40, size=10),
        Design(0.6, 0.05, documents=60, size=10, answers=3),
        Design(0.7, 0.1, documents=100, size=5, crowd=20),
    ],
    ids=str,
)
def test_coverage_for_a_label(design):
    rng = np.random.default_rng(0)
    labels = [label for _ in range(16) for label in design.labels(rng, 100).labels]
    truths = dict.fromkeys(("cohen", "fleiss", "alpha"), design.kappa)
    truths["positive"] = design.rate + design.kappa * (1 - design.rate)
    truths["percent"] = 1 - 2 * design.rate * (1 - design.rate) * (1 - design.kappa)
    for name, truth in truths.items():
        assert 0.92 <= coverage([getattr(label, name) for label in labels], truth) <= 0.98, name


def test_coverage_for_the_labels_together():
    design, rng = Design(0.7, 0.05, documents=40, size=10), np.random.default_rng(0)
    reports = [design.labels(rng, 6) for _ in range(300)]
    means = [report.by_label.mean(list(range(6)), "cohen") for report in reports]
    pooled = [report.with_the_others(0) for report in reports]
    assert 0.92 <= coverage(means, 0.7) <= 0.98 and 0.92 <= coverage(pooled, 0.7) <= 0.98


def test_coverage_for_a_scale():
    design = Design(0.7, (0.6, 0.2, 0.1, 0.07, 0.03), documents=30, size=15)
    rng = np.random.default_rng(0)
    scales = [design.scale(rng).scale for _ in range(500)]
    for name in vars(scales[0]):
        assert 0.92 <= coverage([getattr(scale, name) for scale in scales], 0.7) <= 0.98, name


def test_coverage_for_shares_and_rates():
    rng, documents, ones = np.random.default_rng(0), np.arange(400) // 10, np.ones(400)
    shares, rates = [], []
    for _ in range(800):
        hits = rng.random(400) < rng.beta(1, 4, 40)[documents]
        shares.append(share(1.0 * hits, ones, documents))
        rates.append(
            rate(rng.exponential(rng.gamma(5, 2, 40)[documents]), ones, documents, none="")
        )
    assert 0.92 <= coverage(shares, 0.2) <= 0.98 and 0.92 <= coverage(rates, 10) <= 0.98


@pytest.mark.parametrize(("cases", "thin"), [(4, True), (5, False), (20, False), (99, False)])
def test_too_little_data_goes_by_the_documents_that_have_the_label(cases, thin):
    answers = [(unit, who, "a" * (unit < cases)) for unit in range(100) for who in (0, 1)]
    kappa = report_on(answers, "a").labels[0].cohen
    assert ("too little data" in (kappa.reason or "")) == thin
    assert kappa.low < kappa.value == kappa.high == 1
