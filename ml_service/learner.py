"""Trains the linear SVM, and applies it to text."""

from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from ml_service.blocks import Floats, Mask
from ml_service.calibration import Calibration, fit_calibration
from ml_service.data import NOT_ASKED, YES, Answers, Corpus, Indices, LabelTree
from ml_service.features import Features, features_in
from ml_service.folds import deal_folds, groups_of
from ml_service.hierarchy import Hierarchy
from ml_service.lexicon import Lexicon
from ml_service.storage import read_cache, write_cache
from ml_service.svm import solve_svm

_FILE = "model.npz"
_FOLDS = 4
_OWN_WEIGHT, _CONTEXT_WEIGHT = 0.3, 0.1


@dataclass(frozen=True)
class Model:
    tree: LabelTree
    lexicon: Lexicon
    columns: dict[str, Indices]
    weights: dict[str, Floats]
    intercepts: Floats
    calibration: Calibration

    def predict(self, corpus: Corpus) -> Floats:
        """Probabilities, units by labels. `corpus` holds whole documents."""
        return self.probabilities(features_in(self.lexicon, corpus), np.arange(len(corpus.texts)))

    def probabilities(self, features: Features, rows: Indices) -> Floats:
        """The same for units of the corpus that the model was trained on."""
        scores = np.tile(self.intercepts, (len(rows), 1))
        for name, block in features.blocks(rows).items():
            scores += block.keep_columns(self.columns[name]).times(self.weights[name])
        return self.calibration.probabilities(scores, self.hierarchy)

    def chosen(self, probabilities: Floats) -> Mask:
        """The best guess at each unit's labels."""
        top = self.hierarchy.top(probabilities)
        return self.hierarchy.with_moves(top | (probabilities > 0.5)) if self.tree.multiple else top

    @cached_property
    def hierarchy(self) -> Hierarchy:
        return Hierarchy(self.tree)

    def save(self, folder: Path) -> None:
        facts, arrays = self.lexicon.to_cache()
        for name in self.weights:
            arrays |= {f"{name}.columns": self.columns[name], f"{name}.weights": self.weights[name]}
        arrays |= {"intercepts": self.intercepts, "calibration": self.calibration.parameters}
        facts |= {"tree": asdict(self.tree), "blocks": list(self.weights)}
        write_cache(folder / _FILE, facts, arrays)

    @classmethod
    def load(cls, folder: Path) -> "Model":
        with read_cache(folder / _FILE) as (facts, arrays):
            tree = facts["tree"]
            return cls(
                LabelTree(
                    tuple(tree["names"]),
                    tuple(tree["parents"]),
                    tree["multiple"],
                    tuple(tree["descriptions"]),
                ),
                Lexicon.from_cache(facts, arrays),
                {name: arrays[f"{name}.columns"] for name in facts["blocks"]},
                {name: arrays[f"{name}.weights"] for name in facts["blocks"]},
                arrays["intercepts"],
                Calibration(arrays["calibration"]),
            )


def train(features: Features, tree: LabelTree, answers: Answers, *, seed: int = 0) -> Model:
    return cross_validate(features, tree, answers, seed=seed)[0]


def cross_validate(
    features: Features, tree: LabelTree, answers: Answers, *, seed: int
) -> tuple[Model, Floats]:
    """The model, and each answer's probabilities from a model that did not see its document."""
    blocks = features.blocks(answers.units)
    columns = {name: block.used_columns() for name, block in blocks.items()}
    blocks = {name: block.keep_columns(columns[name]) for name, block in blocks.items()}
    share = {name: _CONTEXT_WEIGHT if " " in name else _OWN_WEIGHT for name in blocks}

    def similarity(values: Floats) -> Floats:
        total = np.tile(values.sum(axis=0), (len(values), 1))
        for name, block in blocks.items():
            total += block.times(share[name] * block.transposed_times(values))
        return total

    signs = np.where(answers.targets == YES, 1, -1).astype(np.float32)
    costs = (answers.targets != NOT_ASKED).astype(np.float32)
    folds = deal_folds(
        groups_of(answers.units, features.documents), _FOLDS, np.random.default_rng(seed)
    )
    held_out = np.zeros_like(signs)
    for fold in range(_FOLDS):
        seen = costs * (folds != fold)[:, None]
        scores = solve_svm(similarity, signs, seen, np.zeros_like(signs), steps=15)[1]
        held_out[folds == fold] = scores[folds == fold]
    coefficients = solve_svm(similarity, signs, costs, np.zeros_like(signs), steps=20)[0]
    weights = {name: share[name] * b.transposed_times(coefficients) for name, b in blocks.items()}
    hierarchy = Hierarchy(tree)
    calibration = fit_calibration(held_out, answers.targets, hierarchy)
    model = Model(tree, features.lexicon, columns, weights, coefficients.sum(axis=0), calibration)
    return model, calibration.probabilities(held_out, hierarchy)
