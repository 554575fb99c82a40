"""Replays the product's loop on a corpus whose answers are known."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from ml_service.data import Answers, Indices, LabelTree
from ml_service.evaluation import Evaluation, ReferenceSample, evaluate
from ml_service.features import Features
from ml_service.folds import deal_folds, groups_of
from ml_service.loop import plan_iteration
from ml_service.reference import BATCH_SHARE, DEFAULT_SIZE, RESERVE_SHARE, SMALLEST_CORPUS

_TEST_FOLDS = 5


@dataclass(frozen=True)
class SimulatedIteration:
    answers: int
    """Every answer given so far, those of the reference sample included."""
    reference_answers: int
    shown: Evaluation
    """What the project lead would have seen."""
    tested: Evaluation
    """The same model on the test units."""
    answered: Indices = field(compare=False)
    reference: Indices = field(compare=False)
    """The answered units of the reference sample."""
    reserve: Indices = field(compare=False)
    """The units that the reference sample has reached or may reach."""


def split_off_test(features: Features, gold: Answers, seed: int = 0) -> tuple[Answers, Answers]:
    """The units that a simulation may ask about, and a fifth of the documents to test on."""
    is_test = deal_folds(groups_of(gold.units, features.documents), _TEST_FOLDS, seed) == 0
    return gold.only(~is_test), gold.only(is_test)


def simulate(
    *,
    features: Features,
    tree: LabelTree,
    gold: Answers,
    test: Answers,
    budget: int,
    batch_size: int = 50,
    strategy: str = "auto",
    recipe: str = "default",
    reference_size: int = DEFAULT_SIZE,
    seed: int = 0,
) -> Iterator[SimulatedIteration]:
    """One annotator answers from `gold`. Yields after each batch until `budget` answers."""
    if batch_size < 1:
        raise ValueError("A batch needs at least one unit.")
    random = np.random.default_rng(seed)
    # From here on, the order of the rows stands for the units' random keys.
    gold = gold.only(random.permutation(len(gold.units)))
    total = len(gold.units)
    row_of = np.zeros(len(features), dtype=np.int64)
    row_of[gold.units] = np.arange(total)
    reserve = round(RESERVE_SHARE * total) if total >= SMALLEST_CORPUS else 0
    wanted = min(reference_size, reserve)
    budget = min(budget, total)
    answered = np.zeros(total, dtype=np.bool_)
    sampled = 0
    while True:
        given = int(answered.sum())
        batch = min(batch_size, budget - given)
        is_open = ~answered & (np.arange(total) >= (reserve if sampled < wanted else 0))
        plan = plan_iteration(
            features=features,
            tree=tree,
            answers=gold.only(answered),
            reference=ReferenceSample.evenly_weighted(gold.only(np.arange(sampled))),
            pool=gold.units[is_open] if batch else gold.units[:0],
            size=batch,
            strategy=strategy,
            recipe=recipe,
            seed=seed + given,
        )
        if given:
            found = plan.model.probabilities(features, test.units)
            tested = evaluate(
                plan.model,
                ReferenceSample.evenly_weighted(test),
                found,
                features.documents,
                "test split",
                seed,
            )
            held = gold.units[: reserve if sampled < wanted else sampled]
            units = gold.units[answered], gold.units[:sampled], held
            yield SimulatedIteration(given, sampled, plan.evaluation, tested, *units)
        if batch <= 0:
            return
        share = max(int(BATCH_SHARE * batch + random.random()), batch - len(plan.picks))
        from_reserve = min(share, wanted - sampled)
        sampled += from_reserve
        answered[:sampled] = True
        answered[row_of[plan.picks[: batch - from_reserve]]] = True
