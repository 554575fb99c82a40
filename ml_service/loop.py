"""One iteration of the loop: retrain, score the model, and choose what to ask next."""

from dataclasses import dataclass

import numpy as np

from ml_service.blocks import Floats, Mask
from ml_service.data import YES, Answers, Indices, LabelTree
from ml_service.duplicates import first_distinct
from ml_service.evaluation import MIN_UNITS, Evaluation, ReferenceSample, evaluate
from ml_service.features import Features
from ml_service.learner import cross_validate

__all__ = ["STRATEGIES", "Evaluation", "IterationPlan", "ReferenceSample", "plan_iteration"]

STRATEGIES = ("auto", "uncertainty", "random", "order")
_DIVERSE_ANSWERS = 100
_PREFILL_FROM = 0.6


@dataclass(frozen=True)
class IterationPlan:
    picks: Indices
    probabilities: Floats | None
    prefill: Mask
    evaluation: Evaluation


def plan_iteration(
    *,
    features: Features,
    tree: LabelTree,
    answers: Answers,
    reference: ReferenceSample | None,
    pool: Indices,
    size: int,
    strategy: str = "auto",
    seed: int,
) -> IterationPlan:
    if strategy not in STRATEGIES:
        raise ValueError(f"Unknown strategy {strategy!r}; choose from {', '.join(STRATEGIES)}.")
    if reference is not None and len(np.unique(reference.answers.units)) >= MIN_UNITS:
        kept = ~np.isin(answers.units, reference.answers.units)
        answers = Answers(answers.units[kept], answers.targets[kept])
    else:
        reference = None
    model, scored = cross_validate(features, tree, answers, seed=seed)
    if reference:
        scored = model.probabilities(features, reference.answers.units)
    evaluation = evaluate(
        tree=tree,
        sample=reference or ReferenceSample(answers, np.ones(len(answers.units))),
        probabilities=scored,
        chosen=model.chosen(scored),
        documents=features.documents,
        basis="reference" if reference else "cross-validation",
        seed=seed,
    )
    informed = bool((answers.targets == YES).any())
    ranked = np.random.default_rng(seed).permutation(pool)
    warm = strategy == "auto" and len(answers.units) >= _DIVERSE_ANSWERS
    if informed and (warm or strategy == "uncertainty"):
        finest = model.probabilities(features, ranked)[:, model.hierarchy.finest]
        ranked = ranked[np.argsort(finest.max(axis=1), kind="stable")]
    if strategy == "order":
        picks = np.sort(pool)[:size]
    else:
        picks = first_distinct(features.matrices["shingles"], ranked, size)
        picks = np.concatenate([picks, ranked[~np.isin(ranked, picks)]])[:size]
    probabilities = model.probabilities(features, picks)
    prefill = model.chosen(probabilities) & (probabilities >= _PREFILL_FROM)
    prefill &= evaluation.accuracy.value is not None
    return IterationPlan(picks, probabilities if informed else None, prefill, evaluation)
