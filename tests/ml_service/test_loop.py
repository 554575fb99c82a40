from dataclasses import replace

import numpy as np
import pytest

from ml_service.data import YES, Answers, LabelTree
from ml_service.features import extract_features
from ml_service.loop import STRATEGIES, ReferenceSample, plan_iteration
from tests.ml_service.synthetic import CUES, FIRM, NAMES, PAY, job_ads, one_per_document

every_strategy = pytest.mark.parametrize("strategy", STRATEGIES)


def plan(ads, answered, **changes):
    arguments = {
        "features": ads.features,
        "tree": ads.tree,
        "answers": ads.answers(range(answered)),
        "reference": None,
        "pool": np.arange(answered, len(ads.features)),
        "size": 40,
        "seed": 0,
    }
    return plan_iteration(**arguments | changes)


@every_strategy
@pytest.mark.parametrize("answered", [0, 1, 120])
def test_picks_are_distinct_repeatable_and_a_prefix_of_more_picks(strategy, answered):
    few, more = (plan(job_ads(240), answered, strategy=strategy, size=size) for size in (10, 40))
    assert len(set(more.picks)) == 40 and more.picks.min() >= answered
    assert few.picks.tolist() == more.picks[:10].tolist()
    assert ticks(more).shape == (40, len(NAMES))


@every_strategy
@pytest.mark.parametrize("left", [0, 3])
def test_a_pool_that_runs_out(strategy, left):
    found = plan(job_ads(120), 120 - left, strategy=strategy)
    assert sorted(found.picks) == list(range(120 - left, 120))
    assert found.predict(found.picks)[0].shape == (left, len(NAMES))


def ticks(found):
    return found.predict(found.picks)[1]


def test_without_answers_nothing_is_ticked_or_scored():
    tree = LabelTree(("1", "2"), (None, None), False)
    found = plan(job_ads(), 0, tree=tree, answers=Answers(np.arange(0), np.zeros((0, 2), np.int8)))
    assert not found.informed and not ticks(found).any()
    assert found.evaluation.basis == "none"


def test_the_first_batch_covers_every_topic():
    topics = [" ".join(cues) for cues in CUES.values()]
    fillers = job_ads(cued=0).corpus.texts[:100]
    texts = [f"{topics[max(row // 10 - 5, 0)]} {filler}" for row, filler in enumerate(fillers)]
    picks = plan(job_ads(100), 0, features=extract_features(one_per_document(texts)), size=5).picks
    assert {max(row // 10 - 5, 0) for row in picks} == set(range(5))


@pytest.mark.parametrize("strategy", ["auto", "uncertainty", "random"])
@pytest.mark.parametrize("answered", [0, 110])
def test_near_duplicates_come_only_after_everything_else(strategy, answered):
    ads = job_ads(120)
    copies = [f"Apply by {day} May at our {'OFFICE' if day % 2 else 'desk'}." for day in range(50)]
    features = extract_features(one_per_document(ads.corpus.texts + copies))
    pool = np.arange(110, 170)
    picks = plan(ads, answered, features=features, pool=pool, size=20, strategy=strategy).picks
    assert len(picks) == 20
    assert (picks[:11] >= 120).sum() == 1


def test_order_is_reading_order():
    picks = plan(job_ads(), 0, pool=np.array([9, 2, 5, 7]), size=3, strategy="order").picks
    assert picks.tolist() == [2, 5, 7]


@pytest.mark.parametrize("multiple", [False, True])
def test_uncertainty_picks_what_the_model_gets_wrong(multiple):
    ads = job_ads(multiple=multiple, cued=0.7)
    unsure, typical = (plan(ads, 200, strategy=s, size=80) for s in ("uncertainty", "random"))
    accuracies = [
        ads.accuracy(found.predict(found.picks)[0], found.picks) for found in (unsure, typical)
    ]
    assert accuracies[0] < accuracies[1] - 0.15


def test_the_default_seeks_out_a_rare_label():
    ads = job_ads(1500, shares=(0.3, 0.3, 0.2, 0.17, 0.03))
    assert (ads.targets[plan(ads, 150).picks, FIRM] == YES).mean() > 0.2


def test_find_more_of_a_label():
    ads = job_ads()
    assert (ads.targets[plan(ads, 60, find_label=PAY).picks, PAY] == YES).mean() > 0.9


def test_the_scored_model_never_trains_on_the_reference_sample():
    ads = job_ads()
    reference = ReferenceSample.evenly_weighted(ads.answers(range(100, 160)))
    found = plan(ads, 160, reference=reference)
    assert (found.evaluation.basis, found.evaluation.accuracy.n) == ("reference", 60)
    np.testing.assert_array_equal(
        found.model.predict(ads.corpus), plan(ads, 100).model.predict(ads.corpus)
    )


def test_a_small_reference_sample_gives_way_to_cross_validation():
    ads = job_ads()
    reference = ReferenceSample.evenly_weighted(ads.answers(list(range(19)) * 2))
    evaluation = plan(ads, 100, reference=reference).evaluation
    assert (evaluation.basis, evaluation.auc.n) == ("cross-validation", 100)


def test_only_a_model_that_was_measured_to_be_good_ticks_labels():
    ads = job_ads(cued=0.7)
    good = plan(ads, 200, strategy="random", size=100)
    assert ticks(good).any(axis=1).mean() > 0.5
    assert (ads.targets[good.picks][ticks(good)] == YES).mean() > 0.8
    assert not ticks(plan(ads, 15)).any()
    assert not ticks(plan(job_ads(cued=0), 200)).any()


def test_a_reference_sample_that_contradicts_the_model_stops_the_ticks():
    ads = job_ads()
    contrary = replace(ads.answers(range(100, 160)), targets=ads.targets[300:360])
    assert ticks(plan(ads, 160)).any()
    assert not ticks(plan(ads, 160, reference=ReferenceSample.evenly_weighted(contrary))).any()


@pytest.mark.parametrize("recipe", ["default", "classic"])
def test_the_words_behind_a_label_are_its_cues(recipe):
    words = plan(job_ads(), 200, recipe=recipe).words
    for label, cues in CUES.items():
        assert set(words[label][:4]) == set(cues)


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="auto, uncertainty"):
        plan(job_ads(), 0, strategy="best")
    with pytest.raises(ValueError, match="column 7"):
        plan(job_ads(), 0, find_label=7)
