"""One iteration of the loop: retrain, score the model, and choose what to ask next."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ml_service.data import YES, Answers, Floats, Indices, LabelTree, Mask
from ml_service.evaluation import MIN_UNITS, Evaluation, ReferenceSample, evaluate
from ml_service.explanation import label_words
from ml_service.features import Features
from ml_service.learner import Model, Training, train_and_test
from ml_service.prefill import prefill_rule
from ml_service.scoring import Scorer
from ml_service.selection import STRATEGIES, select

__all__ = ["STRATEGIES", "Evaluation", "IterationPlan", "ReferenceSample", "plan_iteration"]


@dataclass(frozen=True)
class IterationPlan:
    picks: Indices
    """Corpus rows, best first."""
    informed: bool
    """False if neither an answer nor a label's wording says anything."""
    predict: Callable[[Indices], tuple[Floats, Mask]]
    """For any rows, by labels: the probabilities, and what to show ticked."""
    evaluation: Evaluation
    words: list[list[str]]
    """For each label, the words behind it."""
    model: Model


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
    find_label: int | None = None,
    recipe: str = "default",
    one_label: bool = False,
) -> IterationPlan:
    """`answers` has one row per answered unit, those of the reference sample included.

    With `find_label`, a column of the tree, the picks are the units likeliest to have that label,
    whatever the strategy. With `one_label`, each pick is asked about its likeliest label only.
    """
    if strategy not in STRATEGIES:
        raise ValueError(f"Unknown strategy {strategy!r}; choose from {', '.join(STRATEGIES)}.")
    if find_label is not None and not 0 <= find_label < len(tree.names):
        raise ValueError(f"The tree has no label in column {find_label}.")
    if reference is not None and len(np.unique(reference.answers.units)) >= MIN_UNITS:
        answers = answers.only(~np.isin(answers.units, reference.answers.units))
    else:
        reference = None

    training = train_and_test(features, tree, answers, seed=seed, recipe=recipe)
    model = training.model
    scored, targets = training.probabilities, training.held_out.targets
    if reference is None:
        evaluation = evaluate_training(training, features, seed)
    else:
        of_reference = model.probabilities(features, reference.answers.units)
        evaluation = evaluate(model, reference, of_reference, features.documents, "reference", seed)
        scored = np.concatenate([scored, of_reference])
        targets = np.concatenate([targets, reference.answers.targets])

    scorer = Scorer(model, features)
    picks = select(
        score=scorer.remembering,
        features=features,
        model=model,
        answers=answers,
        pool=pool,
        size=size,
        strategy=strategy,
        find_label=find_label,
        one_label=one_label,
        seed=seed,
    )
    ticks = prefill_rule(model, scored, targets)

    def predict(rows: Indices) -> tuple[Floats, Mask]:
        probabilities = scorer.probabilities(rows)
        return probabilities, ticks(probabilities)

    finest = scorer.probabilities(picks if len(picks) else pool[:100])[:, model.hierarchy.finest]
    informed = bool((answers.targets == YES).any() or (finest != finest[:, :1]).any())
    words = label_words(model, features, answers)
    return IterationPlan(picks, informed, predict, evaluation, words, model)


def evaluate_training(training: Training, features: Features, seed: int = 0) -> Evaluation:
    """The scores on the answers that the recipe itself held out."""
    sample = ReferenceSample.evenly_weighted(training.held_out)
    return evaluate(
        training.model, sample, training.probabilities, features.documents, training.basis, seed
    )
