"""Everything that the learner knows about a corpus before any answer."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ml_service.blocks import Block, Sparse, chain, row_lengths, scale_rows, unit_rows
from ml_service.data import Corpus, Floats, Indices
from ml_service.duplicates import shingles
from ml_service.embeddings import Encoder
from ml_service.layout import document_places, neighbour_means, position_features, shape_features
from ml_service.lexicon import Lexicon, damped, weigh_terms
from ml_service.storage import read_cache, write_cache
from ml_service.tokens import Tokens, tokenize

_FILE = "features.npz"
_SPARSE_PARTS = ("data", "indices", "indptr")
_CENTRE_SAMPLE = 20_000

USUAL_WEIGHTS = {
    "words": 0.45,
    "pairs": 0.5,
    "characters": 0.4,
    "shape": 0.15,
    "position": 0.25,
    "before": 0.35,
    "after": 0.3,
    "meaning": 0.3,
}
"""The SVM's kinds of feature, each with the weight that it has until answers say otherwise."""


@dataclass(frozen=True)
class Embedded:
    encoder: Encoder
    vectors: NDArray[np.floating]
    centre: Floats
    """What all units of the training corpus have in common, which tells none of them apart."""

    def centred(self, vectors: NDArray[np.floating]) -> Floats:
        return unit_rows(vectors.astype(np.float32) - self.centre)


@dataclass(frozen=True)
class Features:
    lexicon: Lexicon
    documents: Indices
    matrices: dict[str, Sparse]
    embedded: Embedded | None = None
    """Not saved: embeddings take far longer to compute, and have a cache of their own."""

    def __len__(self) -> int:
        return len(self.documents)

    def with_embeddings(self, vectors: NDArray[np.floating], encoder: Encoder) -> "Features":
        """Adds `encoder.encode(texts)`, unless the encoder does not know the corpus's language."""
        if vectors.shape != (len(self), encoder.dimensions):
            raise ValueError(
                f"Expected {len(self)} embeddings of {encoder.dimensions} numbers, "
                f"got the shape {vectors.shape}."
            )
        if not self.suits(encoder):
            return self
        centre = vectors[:: 1 + len(self) // _CENTRE_SAMPLE].mean(axis=0, dtype=np.float32)
        return replace(self, embedded=Embedded(encoder, vectors, centre))

    def suits(self, encoder: Encoder) -> bool:
        """Whether embeddings from this encoder would be used, and so are worth computing."""
        uses = self.matrices["counts"].sum(axis=0).tolist()
        return len(self) > 0 and encoder.can_read(dict(zip(self.lexicon.words, uses, strict=True)))

    def kinds(self) -> list[str]:
        """Those of the SVM's kinds of feature that this corpus has."""
        missing = set() if self.embedded else {"meaning"}
        if not self._room["before"].any():
            missing |= {"position", "before", "after"}
        return [kind for kind in USUAL_WEIGHTS if kind not in missing]

    def block(self, kind: str, rows: Indices) -> Block:
        """One kind of feature for the units `rows`."""
        match kind:
            case "words":
                return Block((self._words(rows),))
            case "presence":
                return Block((self.matrices["counts"][rows].sign(),))
            case "characters":
                return chain(self.matrices["spelled"][rows], self.matrices["spelling"].__getitem__)
            case "meaning":
                return Block((self.meaning(rows),))
            case "before" | "after":
                means = neighbour_means(self._room[kind], rows, -1 if kind == "before" else 1)
                return chain(means, self._topic_words)
        return Block((self.matrices[kind][rows],))

    def meaning(self, rows: Indices) -> Floats:
        assert self.embedded is not None
        return self.embedded.centred(self.embedded.vectors[rows])

    def _words(self, rows: Indices) -> Sparse:
        # Without IDF: "we", "may" and "however" are what marks a move. Rare words get their due
        # through their characters.
        words = damped(self.matrices["counts"][rows])
        return scale_rows(words, row_lengths(words))

    def _topic_words(self, rows: Indices) -> Sparse:
        return weigh_terms(damped(self.matrices["counts"][rows]), self.lexicon.word_rarity)

    def save(self, folder: Path) -> None:
        facts, arrays = self.lexicon.to_cache()
        for name, matrix in self.matrices.items():
            arrays |= {f"{name}.{part}": getattr(matrix, part) for part in _SPARSE_PARTS}
        shapes = {name: matrix.shape for name, matrix in self.matrices.items()}
        write_cache(
            folder / _FILE, facts | {"shapes": shapes}, arrays | {"documents": self.documents}
        )

    @classmethod
    def load(cls, folder: Path) -> "Features":
        with read_cache(folder / _FILE) as (facts, arrays):
            matrices = {
                name: sparse.csr_array(
                    tuple(arrays[f"{name}.{part}"] for part in _SPARSE_PARTS), shape=tuple(shape)
                )
                for name, shape in facts["shapes"].items()
            }
            return cls(Lexicon.from_cache(facts, arrays), arrays["documents"], matrices)

    @cached_property
    def _room(self) -> dict[str, Indices]:
        return dict(zip(("before", "after"), document_places(self.documents), strict=True))


def extract_features(corpus: Corpus, progress: Callable[[float], None] | None = None) -> Features:
    """`progress` is called with the share of the work that is done."""
    report = progress or (lambda share: None)
    tokens = tokenize(corpus.texts, lambda share: report(0.4 * share))
    lexicon = Lexicon.learn(tokens)
    report(0.5)
    matrices = _measure(corpus, tokens, lexicon)
    report(0.9)
    matrices["shingles"] = shingles(tokens)
    report(1.0)
    return Features(lexicon, corpus.documents, matrices)


def features_in(lexicon: Lexicon, corpus: Corpus) -> Features:
    """Features of new text, in the columns of the corpus that `lexicon` was learned from."""
    return Features(lexicon, corpus.documents, _measure(corpus, tokenize(corpus.texts), lexicon))


def _measure(corpus: Corpus, tokens: Tokens, lexicon: Lexicon) -> dict[str, Sparse]:
    return lexicon.measure(tokens) | {
        "position": position_features(*document_places(corpus.documents)),
        "shape": shape_features(corpus.texts),
    }
