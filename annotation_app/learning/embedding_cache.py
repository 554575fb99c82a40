"""Keeps a project's embeddings in small files, so that the work can stop and go on at any time."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from annotation_app.learning.feature_cache import ProjectCorpus, cache_folder, fingerprint
from annotation_app.models import Project
from ml_service.data import Indices
from ml_service.embeddings import Encoder
from ml_service.features import Features

UNITS_PER_FILE = 200


@dataclass(frozen=True)
class Piece:
    path: Path
    rows: Indices
    texts: list[str]

    def compute(self, encoder: Encoder) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        np.save(self.path, encoder.encode(self.texts))

    def read(self, encoder: Encoder) -> NDArray[np.float16] | None:
        """None where it is missing. A damaged file is removed, and so computed again."""
        try:
            vectors: NDArray[np.float16] = np.load(self.path)
            if vectors.shape == (len(self.rows), encoder.dimensions):
                return vectors
        except (OSError, ValueError, EOFError):
            pass
        self.path.unlink(missing_ok=True)
        return None


def pieces_of(project: Project, corpus: ProjectCorpus, name: str) -> list[Piece]:
    """By import and range of ids, so that adding or splitting units leaves the others' files."""
    folder = cache_folder(project) / "embeddings" / fingerprint([name])
    ids = np.array(corpus.units, dtype=np.int64)
    by_id = np.argsort(ids)
    pieces = []
    starts_anew = np.diff(ids[by_id] // UNITS_PER_FILE) | np.diff(corpus.imports[by_id])
    for rows in np.split(by_id, np.flatnonzero(starts_anew) + 1):
        texts = [corpus.corpus.texts[row] for row in rows.tolist()]
        pieces.append(Piece(folder / f"{fingerprint(texts)}.npy", rows, texts))
    return pieces


def with_embeddings(
    corpus: ProjectCorpus, pieces: list[Piece], encoder: Encoder
) -> Features | None:
    """None until every piece is there."""
    if encoder.name not in corpus.embedded:
        vectors = np.empty((len(corpus.units), encoder.dimensions), dtype=np.float16)
        for piece in pieces:
            if (found := piece.read(encoder)) is None:
                return None
            vectors[piece.rows] = found
        corpus.embedded = {encoder.name: corpus.features.with_embeddings(vectors, encoder)}
    return corpus.embedded[encoder.name]
