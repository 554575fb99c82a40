"""Linear SVMs that score each word as being inside a span, its first word, and its last."""

from dataclasses import dataclass

import numpy as np

from ml_service.blocks import Sparse
from ml_service.data import Floats, Indices, Mask
from ml_service.spans.spelling import keep_columns, spelling_features
from ml_service.spans.vectors import Reading
from ml_service.spans.words import Stretches, Words
from ml_service.svm import solve_svm

INSIDE, FIRST, LAST = ROLES = range(3)
OUTSIDE = -1.0
"""The score of a word that nothing speaks for."""

_COST = 0.1
_CONTEXT = {0: 1.3, -1: 0.8, 1: 0.8}
"""The weight of a word's own vector, and of each neighbour's."""
_STEPS = 25
_TOLERANCE = 0.02
_CELLS_AT_ONCE = 6_000_000


@dataclass(frozen=True)
class Tagger:
    """Scores are words by labels by roles. One more label at the end stands for any label."""

    casing: dict[str, int]
    columns: Indices
    of_spelling: Floats
    centre: Floats
    """Of the vectors; empty without an encoder."""
    of_vectors: Floats

    def scores(self, words: Words, reading: Reading | None) -> Floats:
        spelling = keep_columns(spelling_features(words, self.casing, reading), self.columns)
        scores = spelling @ self.of_spelling
        if reading is not None:
            parts = np.empty((len(words), self.of_vectors.shape[1]), dtype=np.float32)
            # Unit by unit, because the rounding of a matrix product depends on its other rows.
            for unit in words.slices():
                parts[unit] = (reading.vectors[unit] - self.centre) @ self.of_vectors
            scores += _gather(words, parts)
        return _by_label(scores)


@dataclass(frozen=True)
class _Design:
    words: Words
    spelling: Sparse
    vectors: Floats

    def weights(self, coefficients: Floats) -> tuple[Floats, Floats]:
        spread = [w**2 * self.words.beside(coefficients, -step) for step, w in _CONTEXT.items()]
        return self.spelling.T @ coefficients, self.vectors.T @ np.hstack(spread)

    def similarity(self, coefficients: Floats) -> Floats:
        of_spelling, of_vectors = self.weights(coefficients)
        scores: Floats = self.spelling @ of_spelling
        return scores + _gather(self.words, self.vectors @ of_vectors)


def train_tagger(
    words: Words,
    casing: dict[str, int],
    reading: Reading | None,
    marked: Stretches,
    asked: Mask,
    folds: Indices,
) -> tuple[Tagger, Floats]:
    """The tagger, and each word's scores from one that did not see its fold.

    `asked` is units by labels, and `folds` has an entry for each unit.
    """
    spelling = spelling_features(words, casing, reading)
    columns = np.unique(spelling.indices).astype(np.int64)
    vectors = np.zeros((len(words), 0), np.float32) if reading is None else reading.vectors
    centre = vectors.sum(axis=0, dtype=np.float32) / max(len(words), 1)
    design = _Design(words, keep_columns(spelling, columns), (vectors - centre).astype(np.float32))

    signs, costs = _targets(words, marked, asked)
    fold = folds[words.unit]
    # The last round leaves no fold out, and gives the tagger itself.
    rounds = int(folds.max(initial=0)) + 2
    coefficients, held_out = np.zeros_like(signs), np.zeros_like(signs)
    learnable = np.flatnonzero((signs > 0).any(axis=0))
    width = max(1, _CELLS_AT_ONCE // max(rounds * len(words), 1))
    for start in range(0, len(learnable), width):
        part = learnable[start : start + width]
        round_costs = np.hstack([costs[:, part] * (fold != k)[:, None] for k in range(rounds)])
        solved, scores = solve_svm(
            design.similarity,
            np.tile(signs[:, part], rounds),
            round_costs,
            offset=OUTSIDE,
            steps=_STEPS,
            tolerance=_TOLERANCE,
        )
        coefficients[:, part] = solved[:, -len(part) :]
        held_out[:, part] = scores.reshape(len(words), rounds, -1)[np.arange(len(words)), fold]
    of_spelling, of_vectors = design.weights(coefficients)
    return Tagger(casing, columns, of_spelling, centre, of_vectors), _by_label(held_out)


def _targets(words: Words, marked: Stretches, asked: Mask) -> tuple[Floats, Floats]:
    labels = asked.shape[1]
    yes = np.zeros((len(words), labels + 1, len(ROLES)), dtype=np.bool_)
    for first, last, label in marked:
        yes[first : last + 1, label, INSIDE] = True
        yes[first, label, FIRST] = yes[last, label, LAST] = True
    yes[:, labels] = yes.any(axis=1)
    # A label without an example adds nothing to "any label", so it need not have been asked.
    complete = asked[:, np.unique(marked.label)].all(axis=1)
    counts = np.column_stack([asked, complete])[words.unit]
    costs = np.repeat(counts, len(ROLES), axis=1) * np.float32(_COST)
    return np.where(yes, np.float32(1), np.float32(-1)).reshape(costs.shape), costs


def _gather(words: Words, parts: Floats) -> Floats:
    """Adds up what each word's vector gives to itself and to its neighbours."""
    split = np.split(parts, len(_CONTEXT), axis=1)
    moved = [words.beside(part, step) for step, part in zip(_CONTEXT, split, strict=True)]
    return sum(moved[1:], moved[0])


def _by_label(scores: Floats) -> Floats:
    return (scores + OUTSIDE).reshape(len(scores), scores.shape[1] // len(ROLES), len(ROLES))
