import json
from dataclasses import asdict
from itertools import chain

import numpy as np
import pytest

from ml_service.features import extract_features
from ml_service.selection import STRATEGIES
from ml_service.spans import FoundSpan, SpanAnswers, SpanReference, plan_span_iteration, selection
from ml_service.spans.evaluation import evaluate_spans
from tests.ml_service.spans.invented import (
    LABELS,
    PERSON,
    KindEncoder,
    Marking,
    compose,
    nonsense,
    staff_notes,
)


def plan(marking, answered, **changes):
    usual = {
        "labels": LABELS,
        "answers": marking.answers(answered),
        "reference": None,
        "pool": np.setdiff1d(np.arange(len(marking.spans)), answered),
        "size": 10,
        "strategy": "auto",
        "encoder": None,
        "seed": 0,
    }
    features = extract_features(marking.corpus)
    return plan_span_iteration(corpus=marking.corpus, features=features, **usual | changes)


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("answers", [0, 110])
def test_picks_come_from_the_pool_with_the_models_spans(strategy, answers):
    notes = staff_notes(200)
    result = plan(notes, range(answers), strategy=strategy)
    assert len(set(result.picks)) == 10
    assert result.picks.min() >= answers
    assert result.found == result.model.predict([notes.corpus.texts[u] for u in result.picks])
    shorter = plan(notes, range(answers), strategy=strategy, size=4)
    assert shorter.picks.tolist() == result.picks[:4].tolist()


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("pool", [[], [150, 170]])
def test_a_pool_that_runs_out_is_served_whole(strategy, pool):
    result = plan(staff_notes(200), range(110), strategy=strategy, pool=np.array(pool, np.int64))
    assert sorted(result.picks) == pool


def test_an_unknown_strategy_is_refused():
    with pytest.raises(ValueError, match="'best'"):
        plan(staff_notes(200), [], strategy="best")


@pytest.mark.parametrize("strategy", ["auto", "uncertainty"])
def test_doubtful_units_come_first_and_only_one_of_near_duplicates(strategy):
    random = np.random.default_rng(0)

    def doubtful(is_marked):
        name = nonsense(random).title()
        return compose(nonsense(random, 3), " ask ", (PERSON, name) if is_marked else name)

    answered = [doubtful(n % 2) for n in range(60)]
    plain = [compose(nonsense(random, 5)) for _ in range(120)]
    copies = [compose(f"in week {n} do please ask Bob and ask Sue") for n in range(10)]
    marking = Marking.of(answered + plain + [doubtful(False) for _ in range(10)] + copies)
    picks = plan(marking, range(120), strategy=strategy, size=8).picks
    assert picks.min() >= 180
    assert (picks >= 190).sum() == 1


def test_only_a_part_of_a_large_pool_is_encoded(monkeypatch):
    monkeypatch.setattr(selection, "RANKED_CHARACTERS", 2000)
    encoder = KindEncoder()
    plan(staff_notes(), range(110), encoder=encoder)
    assert 110 < encoder.calls < 170


def test_without_a_sample_the_scores_are_cross_validated():
    notes = staff_notes()
    result = plan(notes, range(120), reference=notes.reference(range(19)), size=0)
    assert (result.evaluation.basis, result.evaluation.f1.n) == ("cross-validation", 120)
    assert result.evaluation.f1.low > 0.85
    assert result.prefill
    assert (len(result.picks), result.found) == (0, [])
    assert json.loads(json.dumps(asdict(result.evaluation)))["labels"][PERSON]["recall"]["n"] == 120


def names_known_only_by_heart():
    """Each document has a name of its own, which looks like any other word."""
    random = np.random.default_rng(0)
    units = []
    for _ in range(30):
        name, *others = (nonsense(random) for _ in range(20))
        parts = [[(PERSON, name), " "], *([other, " "] for other in others)]
        units += [compose(*chain(*(parts[n] for n in random.permutation(20)))) for _ in range(4)]
    return Marking.of(units, per_document=4)


def test_neither_kind_of_score_is_flattered_by_memory():
    marking = names_known_only_by_heart()
    folded = plan(marking, range(120))
    assert marking.f1(folded.model, range(120)) > 0.8
    sampled = plan(marking, range(120), reference=marking.reference(range(40)))
    assert (sampled.evaluation.basis, sampled.evaluation.f1.n) == ("reference", 40)
    for result in (folded, sampled):
        assert result.evaluation.f1.value < 0.4
        assert not result.prefill


def test_too_few_answers_give_a_reason_and_no_prefill():
    result = plan(staff_notes(), range(19))
    assert (result.evaluation.basis, result.evaluation.f1.value) == ("none", None)
    assert "20 scored units" in result.evaluation.f1.reason
    assert not result.prefill


def test_scores_are_exact_weighted_and_leave_out_what_was_not_asked():
    # Two annotators share each of units 0 to 9, and disagree on where the span ends.
    units = np.array([*range(10), *range(30)])
    spans = [frozenset({(0, 5, 0)})] * 10 + [frozenset({(0, 4, 0)})] * 30
    not_asked = [frozenset({1})] * 35 + [frozenset()] * 5
    sample = SpanReference(SpanAnswers(units, spans, not_asked), np.where(units < 10, 0.5, 1))
    found = [[FoundSpan(0, 4, 0, 0.9), FoundSpan(6, 8, 1, 0.9)]] * 40
    scores = evaluate_spans(sample, found, 2, np.arange(30), "reference", 0)
    assert scores.recall.value == pytest.approx(25 / 30)
    assert scores.precision.value == pytest.approx(25 / 35)
    assert scores.f1.value == pytest.approx(50 / 65)
    assert scores.f1.low < scores.f1.value < scores.f1.high
    assert scores.labels[0].precision.value == pytest.approx(25 / 30)
    assert (scores.labels[1].f1.value, scores.labels[1].f1.n) == (None, 5)
