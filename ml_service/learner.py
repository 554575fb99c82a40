"""Trains a model from answers."""

import numpy as np

from ml_service.blending import fit_blend
from ml_service.calibration import calibrate
from ml_service.data import Answers, Floats, LabelTree
from ml_service.examples import Examples, Opinion
from ml_service.features import Features
from ml_service.linear import weighted_sum
from ml_service.margins import svm_opinion
from ml_service.model import Habits, Model, Training
from ml_service.priors import prior_opinions

__all__ = ["RECIPES", "Model", "Training", "train", "train_and_test"]

RECIPES = ("default", "classic")


def train(
    features: Features, tree: LabelTree, answers: Answers, *, seed: int = 0, recipe: str = "default"
) -> Model:
    return train_and_test(features, tree, answers, seed=seed, recipe=recipe).model


def train_and_test(
    features: Features, tree: LabelTree, answers: Answers, *, seed: int = 0, recipe: str = "default"
) -> Training:
    if recipe not in RECIPES:
        raise ValueError(f"Unknown recipe {recipe!r}; choose from {', '.join(RECIPES)}.")
    if answers.targets.shape != (len(answers.units), len(tree.names)):
        raise ValueError("The targets need one row per answered unit and one column per label.")
    examples = Examples(features, tree, answers, seed)
    if recipe == "classic":
        # Imported here because scikit-learn and NLTK add a second to every start.
        from ml_service.classic import train_classic

        return train_classic(examples)
    return _train_default(examples)


def _train_default(examples: Examples) -> Training:
    tree, features = examples.hierarchy, examples.features
    svm, feature_weights = svm_opinion(examples)
    of_move = Opinion(svm.linear.of_labels(tree.move_of), svm.held_out[:, tree.move_of])
    opinions = {"svm": svm, "svm of the move": of_move} | prior_opinions(examples)

    held_out = Answers(examples.units[examples.held_out], examples.targets[examples.held_out])
    tried: Floats = np.array([opinion.held_out for opinion in opinions.values()])
    blend = fit_blend(list(opinions), tried, held_out.targets, tree)
    scores = blend.scores(tried)
    calibration = calibrate(scores, blend.no_label, held_out.targets, tree)
    model = Model(
        examples.tree,
        features.lexicon,
        weighted_sum([o.linear for o in opinions.values()], blend.factors, blend.biases),
        calibration,
        Habits.of(examples.yes, examples.asked, tree),
        settings={
            "recipe": "default",
            "feature_weights": feature_weights,
            "factors": dict(zip(opinions, blend.factors.tolist(), strict=True)),
        },
        encoder=features.embedded.encoder.name if features.embedded else None,
        centre=features.embedded.centre if features.embedded else None,
    )
    return Training(model, held_out, calibration.probabilities(scores, tree), "cross-validation")
