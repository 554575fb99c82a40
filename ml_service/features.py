"""Everything that the learner knows about a corpus before any answer."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from scipy import sparse

from ml_service.blocks import Block, Sparse, chain
from ml_service.data import Corpus, Indices
from ml_service.duplicates import shingles
from ml_service.layout import document_places, neighbour_means, position_features, shape_features
from ml_service.lexicon import Lexicon
from ml_service.storage import read_cache, write_cache
from ml_service.tokens import Tokens, tokenize

_FILE = "features.npz"
_SPARSE_PARTS = ("data", "indices", "indptr")
NEAR_REACH = 2


@dataclass(frozen=True)
class Features:
    lexicon: Lexicon
    documents: Indices
    matrices: dict[str, Sparse]

    def __len__(self) -> int:
        return len(self.documents)

    def blocks(self, rows: Indices) -> dict[str, Block]:
        """Every kind of feature for the units `rows`."""
        own = ("words", "pairs", "position", "shape")
        blocks = {name: Block((self.matrices[name][rows],)) for name in own}
        blocks["characters"] = chain(self.matrices["spelled"][rows], self.matrices["spelling"])
        before, after = self._places
        sides = {
            "before": neighbour_means(before, rows, -1, NEAR_REACH),
            "after": neighbour_means(after, rows, 1, NEAR_REACH),
        }
        for side, means in sides.items():
            blocks[f"words {side}"] = chain(means, self.matrices["words"])
        return blocks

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
    def _places(self) -> tuple[Indices, Indices]:
        return document_places(self.documents)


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
