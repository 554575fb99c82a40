"""The recipe of Chen and Suominen (2021), for teams that want to reproduce that study's method.

Stop words are dropped, the rest get TF-IDF, and each label has a LinearSVC whose settings come
from a grid search. The answers are split 70/15/15 into training, validation and test.
"""

import warnings
from importlib.resources import files
from typing import Any

import numpy as np
from nltk.corpus import stopwords
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import ParameterGrid
from sklearn.svm import LinearSVC

from ml_service.blocks import Sparse, used_columns
from ml_service.calibration import calibrate_separately
from ml_service.data import Answers, Floats, Mask
from ml_service.examples import Examples
from ml_service.folds import groups_of
from ml_service.lexicon import rarity, weigh_terms
from ml_service.linear import Linear, Term
from ml_service.model import Habits, Model, Training
from ml_service.tokens import split_words

SPLIT = (0.70, 0.15, 0.15)
_SOLVER = {"loss": ["squared_hinge", "hinge"], "max_iter": [1000, 5000], "tol": [1e-4, 1e-2]}
GRID = ParameterGrid(
    [
        _SOLVER | {"fit_intercept": [True], "intercept_scaling": [1.0, 10.0]},
        _SOLVER | {"fit_intercept": [False]},
    ]
)


def train_classic(examples: Examples) -> Training:
    training, validation, test = split(examples)
    lexicon = examples.features.lexicon
    counts = examples.features.matrices["counts"][examples.units]
    stop_list, stop_words = load_stop_words()
    units_with = np.bincount(counts[training].indices, minlength=counts.shape[1])
    kept = np.array([word[:1].isalnum() and word not in stop_words for word in lexicon.words])
    word_weights = rarity(units_with, int(training.sum())) * (kept & (units_with > 0))
    # A copy, because the result shares its indices with `counts`.
    matrix = weigh_terms(counts, word_weights).copy()
    matrix.eliminate_zeros()
    columns = used_columns(matrix)
    matrix = matrix[:, columns]

    labels = len(examples.tree.names)
    weights = np.zeros((len(columns), labels), dtype=np.float32)
    intercepts = np.zeros(labels, dtype=np.float32)
    choices: list[dict[str, Any] | None] = []
    for label, (yes, asked) in enumerate(zip(examples.yes.T, examples.asked.T, strict=True)):
        fitted = training & asked
        if len(columns) and _has_both(yes[fitted]):
            svm, choice = _search(matrix, yes, fitted, validation & asked, examples.seed)
            weights[:, label], intercepts[label] = svm.coef_[0], np.ravel(svm.intercept_)[0]
            choices.append(choice)
        else:
            intercepts[label] = 1 if yes[fitted].any() else -1
            choices.append(None)

    scores: Floats = matrix @ weights + intercepts
    calibration = calibrate_separately(scores[validation], examples.targets[validation])
    parts = {"training": training, "validation": validation, "test": test}
    sizes = {name: int(part.sum()) for name, part in parts.items()}
    model = Model(
        examples.tree,
        lexicon,
        Linear({"words": Term(columns, weights)}, intercepts),
        calibration,
        Habits.of(examples.yes[training], examples.asked[training], examples.hierarchy),
        settings={
            "recipe": "classic",
            "stop_words": stop_list,
            "split": sizes,
            "grid_choices": dict(zip(examples.tree.names, choices, strict=True)),
        },
        word_weights=word_weights,
    )
    tested = Answers(examples.units[test], examples.targets[test])
    probabilities = calibration.probabilities(scores[test], examples.hierarchy)
    return Training(model, tested, probabilities, "test split")


def load_stop_words() -> tuple[str, set[str]]:
    """The list's name, and its words. NLTK's is a separate download, which few installs have."""
    try:
        name, text = "nltk", " ".join(stopwords.words("english"))
    except LookupError:
        name, text = "snowball", (files("ml_service") / "snowball_stop_words.txt").read_text()
    return name, set(split_words(text))


def split(examples: Examples) -> tuple[Mask, Mask, Mask]:
    """Training, validation and test. A document goes where its middle falls after a shuffle."""
    groups = groups_of(examples.units, examples.features.documents)
    sizes = np.bincount(groups)
    order = np.random.default_rng(examples.seed).permutation(len(sizes))
    middles = np.empty(len(sizes))
    middles[order] = (np.cumsum(sizes[order]) - sizes[order] / 2) / max(len(groups), 1)
    part = np.searchsorted(np.cumsum(SPLIT), middles[groups])
    return part == 0, part == 1, part == 2


def _search(
    matrix: Sparse, yes: Mask, training: Mask, validation: Mask, seed: int
) -> tuple[LinearSVC, dict[str, Any]]:
    """The best by AUC on the validation part; the grid's first where that cannot be computed."""
    seen, unseen = matrix[training], matrix[validation]

    def fit(choice: dict[str, Any]) -> tuple[LinearSVC, dict[str, Any]]:
        with warnings.catch_warnings():
            # The iteration limit is one of the searched settings.
            warnings.simplefilter("ignore", ConvergenceWarning)
            svm = LinearSVC(dual=True, random_state=seed % 2**32, **choice)
            return svm.fit(seen, yes[training]), choice

    def auc(fitted: tuple[LinearSVC, dict[str, Any]]) -> float:
        scores = fitted[0].decision_function(unseen)
        return float(roc_auc_score(yes[validation], scores))

    return max(map(fit, GRID), key=auc) if _has_both(yes[validation]) else fit(next(iter(GRID)))


def _has_both(yes: Mask) -> bool:
    return bool(yes.any() and not yes.all())
