import numpy as np
import pytest

from ml_service import simulation
from ml_service.loop import plan_iteration
from ml_service.simulation import simulate, split_off_test
from tests.ml_service.synthetic import job_ads


def run(size, **options):
    ads = job_ads(size, cued=0.8)
    gold, test = split_off_test(ads.features, ads.answers(range(size)))
    return list(simulate(features=ads.features, tree=ads.tree, gold=gold, test=test, **options))


def test_the_test_units_are_a_fifth_of_the_documents():
    ads = job_ads()
    gold, test = split_off_test(ads.features, ads.answers(range(600)))
    assert (len(gold.units), len(test.units)) == (480, 120)
    assert not set(ads.corpus.documents[gold.units]) & set(ads.corpus.documents[test.units])


def test_reference_answers_count_towards_the_budget_and_the_model_improves():
    steps = run(600, budget=120, batch_size=25, reference_size=22)
    assert [step.answers for step in steps] == [25, 50, 75, 100, 120]
    assert [step.reference_answers for step in steps] == [5, 10, 15, 20, 22]
    assert [step.shown.basis for step in steps[2:4]] == ["cross-validation", "reference"]
    assert steps[-1].tested.auc.value > max(steps[0].tested.auc.value, 0.9)


def test_the_reserve_joins_the_pool_once_the_sample_is_full(monkeypatch):
    sizes = []

    def spy(**arguments):
        assert not np.isin(arguments["pool"], arguments["answers"].units).any()
        sizes.append(len(arguments["pool"]))
        return plan_iteration(**arguments)

    monkeypatch.setattr(simulation, "plan_iteration", spy)
    run(600, budget=150, reference_size=20, strategy="random")
    assert sizes[:3] == [480 - 72, 480 - 72 - 40, 480 - 100]


@pytest.mark.parametrize("size, reference", [(120, 0), (300, 36)])
def test_a_budget_beyond_the_corpus_answers_everything(size, reference):
    last = run(size, budget=1000, batch_size=110)[-1]
    assert (last.answers, last.reference_answers) == (0.8 * size, reference)


def test_a_seed_repeats_its_run():
    assert run(120, budget=50, seed=1) == run(120, budget=50, seed=1) != run(120, budget=50, seed=2)
