"""The words behind each label."""

import numpy as np

from ml_service.blocks import Block, Sparse
from ml_service.data import YES, Answers, Floats, Indices
from ml_service.features import Features
from ml_service.model import Model

_MIN_UNITS = 2
_MAX_ANSWERS = 5000


def label_words(
    model: Model, features: Features, answers: Answers, count: int = 10
) -> list[list[str]]:
    """For each label, the words and pairs that add most to its score, the strongest first.

    A term counts by what it adds in the label's own answers, of which it must be in two, and by
    how specific it is to them. `features` are those that the model was trained with.
    """
    every = 1 + len(answers.units) // _MAX_ANSWERS
    units, yes = answers.units[::every], (answers.targets[::every] == YES).astype(np.float32)
    lexicon, matrices = features.lexicon, features.matrices
    words, of_words = _strengths(
        model, features, units, yes, matrices["counts"], ("words", "presence", "characters")
    )
    pairs, of_pairs = _strengths(model, features, units, yes, matrices["pairs"], ("pairs",))
    names = [lexicon.words[word] for word in words]
    names += [" ".join(lexicon.pair_words(pair)).strip() for pair in pairs]
    readable = np.array([any(map(str.isalpha, name)) for name in names], dtype=np.bool_)

    def strongest(strengths: Floats) -> list[str]:
        helpful = np.flatnonzero(readable & (strengths > 0))
        ranked = helpful[np.argsort(-strengths[helpful], kind="stable")]
        return list(dict.fromkeys(names[term] for term in ranked))[:count]

    return [strongest(strengths) for strengths in np.concatenate([of_words, of_pairs]).T]


def _strengths(
    model: Model,
    features: Features,
    units: Indices,
    yes: Floats,
    occurrences: Sparse,
    kinds: tuple[str, ...],
) -> tuple[Indices, Floats]:
    """The columns of `occurrences` that are frequent enough, and their strength for each label."""
    present = occurrences[units].sign()
    uses = present.sum(axis=0)
    terms = np.flatnonzero(uses >= _MIN_UNITS)
    support = present[:, terms].T @ yes
    added = np.zeros_like(support)
    for kind in (kind for kind in kinds if kind in model.linear.terms):
        term = model.linear.terms[kind]
        if kind == "characters":
            values = features.matrices["spelled"][units]
            spelling = Block((features.matrices["spelling"][terms],))
            weights = spelling.keep_columns(term.columns).times(term.weights)
        else:
            values = model.block(features, units, kind).factors[0]
            weights = np.zeros_like(support)
            _, here, there = np.intersect1d(terms, term.columns, return_indices=True)
            weights[here] = term.weights[there]
        added += weights * (values[:, terms].T @ yes)
    excess = np.maximum(support / uses[terms, None] - yes.sum(axis=0) / max(len(yes), 1), 0)
    return terms, np.where(support >= _MIN_UNITS, added * excess, 0)
