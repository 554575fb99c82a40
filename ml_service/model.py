"""A trained model: one linear score per label, and its calibration."""

from dataclasses import asdict, dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ml_service.blocks import Block
from ml_service.calibration import Calibration
from ml_service.data import Answers, Corpus, Floats, Indices, LabelTree, Mask
from ml_service.embeddings import EncoderUnavailable, load_encoder
from ml_service.features import Embedded, Features, features_in
from ml_service.hierarchy import Hierarchy
from ml_service.lexicon import Lexicon, weigh_terms
from ml_service.linear import Linear, Term
from ml_service.storage import MODEL_FILE, read_cache, write_cache

_CHUNK = 8192

Basis = Literal["reference", "cross-validation", "test split", "none"]


@dataclass(frozen=True)
class Habits:
    """How people answer in this project, which a best guess imitates."""

    offered: Mask
    """The finest labels, except that a move which was only ever given alone replaces its steps."""
    empty_share: float
    """Of the answers, those without any label. The likeliest label must beat it, or 0.5."""

    @classmethod
    def of(cls, yes: Mask, asked: Mask, tree: Hierarchy) -> "Habits":
        # Rejecting one label does not say that none applies.
        yes = yes[yes.any(axis=1) | (asked.sum(axis=1) > 1) | asked.all(axis=1)]
        alone = tree.moves_given_alone(yes.sum(axis=0)[None] > 0)[0]
        offered = alone | (~tree.has_steps & ~alone[tree.move_of])
        return cls(offered, float((~yes.any(axis=1)).sum() / max(len(yes), 1)))


@dataclass(frozen=True)
class Model:
    tree: LabelTree
    lexicon: Lexicon
    linear: Linear
    calibration: Calibration
    habits: Habits
    settings: dict[str, Any]
    """The recipe and what it chose from the answers, as plain values for the record."""
    encoder: str | None = None
    centre: Floats | None = None
    """Of the training corpus's embeddings."""
    word_weights: Floats | None = None
    """The classic recipe's IDF, which is 0 for the words that it drops."""

    def predict(self, corpus: Corpus, embeddings: NDArray[np.floating] | None = None) -> Floats:
        """Probabilities, units by labels, for any whole documents.

        A model with an encoder computes the embeddings unless they are given, and so may raise
        EncoderUnavailable.
        """
        features = features_in(self.lexicon, corpus)
        if self.encoder is not None and self.centre is not None:
            encoder = load_encoder(self.encoder)
            if encoder.dimensions != len(self.centre):
                raise EncoderUnavailable(f"{self.encoder} has changed since training. Retrain.")
            vectors = encoder.encode(corpus.texts) if embeddings is None else embeddings
            features = replace(features, embedded=Embedded(encoder, vectors, self.centre))
        return self.probabilities(features, np.arange(len(features)))

    def probabilities(self, features: Features, rows: Indices) -> Floats:
        """The same, faster, for units of the features that the model was trained with."""
        found = np.empty((len(rows), len(self.tree.names)), dtype=np.float32)
        # In reading order, the units of a chunk are each other's context.
        order = np.argsort(rows)
        for start in range(0, len(rows), _CHUNK):
            chunk = order[start : start + _CHUNK]
            scores = self.linear.scores(partial(self.block, features, rows[chunk]), len(chunk))
            found[chunk] = self.calibration.probabilities(scores, self.hierarchy)
        return found

    def block(self, features: Features, rows: Indices, kind: str) -> Block:
        if self.word_weights is None:
            return features.block(kind, rows)
        return Block((weigh_terms(features.matrices["counts"][rows], self.word_weights),))

    def chosen(self, probabilities: Floats) -> Mask:
        """The best guess at each unit's labels, which may be none or a move alone."""
        tree, habits = self.hierarchy, self.habits
        offered = np.where(habits.offered, probabilities, -1)
        best = offered.max(axis=1, keepdims=True, initial=0)
        top = (offered == best) & (np.cumsum(offered == best, axis=1) == 1)
        chosen = top & (best > min(habits.empty_share, 0.5))
        if self.tree.multiple:
            chosen |= offered > 0.5
        return tree.with_moves(chosen)

    @cached_property
    def hierarchy(self) -> Hierarchy:
        return Hierarchy(self.tree)

    def save(self, folder: Path) -> None:
        facts, arrays = self.lexicon.to_cache()
        facts |= {
            "tree": asdict(self.tree),
            "kinds": list(self.linear.terms),
            "no_label": self.calibration.no_label,
            "empty_share": self.habits.empty_share,
            "settings": self.settings,
            "encoder": self.encoder,
        }
        for kind, term in self.linear.terms.items():
            arrays |= {f"{kind}.columns": term.columns, f"{kind}.weights": term.weights}
        optional = {
            "sigmoids": self.calibration.sigmoids,
            "centre": self.centre,
            "word_weights": self.word_weights,
        }
        arrays |= {name: array for name, array in optional.items() if array is not None}
        arrays |= {"intercepts": self.linear.intercepts, "offered": self.habits.offered}
        write_cache(folder / MODEL_FILE, facts, arrays)

    @classmethod
    def load(cls, folder: Path) -> "Model":
        with read_cache(folder / MODEL_FILE) as (facts, arrays):
            tree = {k: tuple(v) if isinstance(v, list) else v for k, v in facts["tree"].items()}
            terms = {
                kind: Term(arrays[f"{kind}.columns"], arrays[f"{kind}.weights"])
                for kind in facts["kinds"]
            }
            return cls(
                LabelTree(**tree),  # type: ignore[arg-type]
                Lexicon.from_cache(facts, arrays),
                Linear(terms, arrays["intercepts"]),
                Calibration(facts["no_label"], arrays.get("sigmoids")),
                Habits(arrays["offered"], facts["empty_share"]),
                facts["settings"],
                facts["encoder"],
                arrays.get("centre"),
                arrays.get("word_weights"),
            )


@dataclass(frozen=True)
class Training:
    """A model, and how its recipe did on answers that were held out for the purpose."""

    model: Model
    held_out: Answers
    probabilities: Floats
    basis: Basis
