"""Simple linear scores that know something which a few examples cannot teach an SVM."""

import re
from functools import lru_cache

import numpy as np
from scipy.special import softmax

from ml_service.blocks import unit_rows, used_columns
from ml_service.data import Floats, LabelTree, Mask
from ml_service.embeddings import Encoder
from ml_service.examples import Examples, Opinion
from ml_service.features import Embedded
from ml_service.linear import Linear, Term
from ml_service.tokens import tokenize

_MOVE_NAME_SHARE = 0.25
_CORPUS_SAMPLE = 10_000
_PROTOTYPE_SHARPNESS = 30
_CORPUS_PULL = 2


def prior_opinions(examples: Examples) -> dict[str, Opinion]:
    opinions = {
        "frequency": examples.opinion(_frequency),
        "keywords": _keywords(examples),
        "name spelling": _name_spelling(examples),
    }
    if (embedded := examples.features.embedded) and examples.tree.names:
        names = _name_vectors(examples, embedded)
        centred = names - names[examples.hierarchy.finest].mean(axis=0)
        opinions["name meaning"] = _fixed(examples, _towards(centred))
        opinions["prototypes"] = _prototypes(examples, names)
    return opinions


def _frequency(yes: Mask, asked: Mask) -> Linear:
    shares = (yes.sum(axis=0) + 0.5) / (asked.sum(axis=0) + yes.shape[1] / 2)
    return Linear({}, np.log(shares * yes.shape[1]).astype(np.float32))


def _keywords(examples: Examples) -> Opinion:
    """Single words that nearly settle a label. The SVM spreads their weight over their company."""
    columns, block = examples.compact_block("presence")

    def learn(yes: Mask, asked: Mask) -> Linear:
        together, uses = (block.transposed_times(c.astype(np.float32)) for c in (yes, asked))
        shares = (yes.sum(axis=0) / np.maximum(asked.sum(axis=0), 1)).astype(np.float32)
        lift = np.maximum(np.log((together + 1) / (uses * shares + 1)), 0)
        weights = lift * (together > 1) * together / (uses + 1)
        return Linear({"presence": Term(columns, weights)}, np.zeros_like(shares))

    return examples.tempered(examples.opinion(learn))


def _name_spelling(examples: Examples) -> Opinion:
    """How much a unit is spelled like a label's name and description."""
    lexicon = examples.features.lexicon
    names, descriptions = (lexicon.measure(tokenize(texts)) for texts in _wording(examples.tree))
    grams = names["spelled"] @ names["spelling"]
    grams += descriptions["spelled"] @ descriptions["spelling"]
    columns = used_columns(grams)
    weights = unit_rows(grams[:, columns].toarray()).T
    intercepts = np.zeros(weights.shape[1], dtype=np.float32)
    return _fixed(examples, Linear({"characters": Term(columns, weights)}, intercepts))


def _name_vectors(examples: Examples, embedded: Embedded) -> Floats:
    def vector(text: str) -> Floats:
        return embedded.centred(_encode(embedded.encoder, text)) * np.float32(bool(text))

    own = [vector(name) + vector(text) for name, text in zip(*_wording(examples.tree), strict=True)]
    vectors = unit_rows(np.concatenate(own))
    return unit_rows(vectors + _MOVE_NAME_SHARE * vectors[examples.hierarchy.move_of])


def _prototypes(examples: Examples, names: Floats) -> Opinion:
    """Closeness to a label's centre: the mean of its name and examples, moved towards the
    unanswered units that are nearest to it by one step of soft k-means."""
    features, finest = examples.features, examples.hierarchy.finest
    rows = np.random.default_rng(examples.seed).permutation(len(features))[:_CORPUS_SAMPLE]
    corpus = features.meaning(rows)

    def learn(yes: Mask, asked: Mask) -> Linear:
        sums = examples.block("meaning").transposed_times(yes.astype(np.float32)).T
        centres = unit_rows(sums + names)
        members = softmax(corpus @ (_PROTOTYPE_SHARPNESS * centres[finest].T), axis=1)
        centres[finest] = unit_rows(centres[finest] + _CORPUS_PULL * unit_rows(members.T @ corpus))
        return _towards(centres)

    return examples.opinion(learn)


def _towards(directions: Floats) -> Linear:
    term = Term(np.arange(directions.shape[1]), directions.T)
    return Linear({"meaning": term}, np.zeros(len(directions), dtype=np.float32))


def _fixed(examples: Examples, linear: Linear) -> Opinion:
    return Opinion(linear, examples.scores(linear, examples.held_out))


def _wording(tree: LabelTree) -> tuple[list[str], list[str]]:
    """Each label's own name as plain words, and its description."""
    names = [
        name if move is None else name.removeprefix(f"{tree.names[move]}/")
        for name, move in zip(tree.names, tree.parents, strict=True)
    ]
    spaced = [re.sub(r"[_/]|(?<=[a-z])(?=[A-Z])", " ", name) for name in names]
    return spaced, list(tree.descriptions or [""] * len(names))


@lru_cache(maxsize=4096)
def _encode(encoder: Encoder, text: str) -> Floats:
    """Cached, because a schema changes far less often than the model is retrained."""
    return encoder.encode([text]).astype(np.float32)
