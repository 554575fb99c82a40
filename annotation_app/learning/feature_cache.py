"""Keeps each corpus's features on disk, and the latest in memory. Losing either costs only time."""

import hashlib
import logging
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from django.conf import settings

from annotation_app.models import Document, Project, Unit
from ml_service.data import Corpus, Indices
from ml_service.features import Features, extract_features
from ml_service.storage import UnreadableCache

logger = logging.getLogger(__name__)


@dataclass
class ProjectCorpus:
    """A project's units in reading order."""

    version: tuple[Path, int]
    """The project's cache folder and the version of its units."""
    corpus: Corpus
    features: Features
    units: list[int]
    starts: Indices
    """Where each row begins in its document."""
    imports: Indices
    rows: dict[int, int]
    embedded: dict[str, Features] = field(default_factory=dict)
    """The features with an encoder's embeddings, by its name."""


_latest: list[ProjectCorpus] = []


def cache_folder(project: Project) -> Path:
    return settings.MOVESTEP_HOME / "cache" / f"{project.id}-{project.seed}"


def fingerprint(texts: Sequence[str], documents: Indices | None = None) -> str:
    """Cached files are named by their content, since ids repeat after a database is restored."""
    digest = hashlib.sha256("\0".join(texts).encode())
    if documents is not None:
        digest.update(documents.tobytes())
    return digest.hexdigest()[:24]


def corpus_of(project: Project, progress: Callable[[float], None]) -> ProjectCorpus:
    if not _latest or _latest[0].version != (cache_folder(project), project.units_version):
        _latest.clear()
        progress(0)
        _latest.append(_load(project, progress))
    return _latest[0]


def _load(project: Project, progress: Callable[[float], None]) -> ProjectCorpus:
    imports = list(project.imports.exclude(stratum=None).values_list("id", flat=True))
    units = Unit.objects.filter(project=project, source__in=imports)
    rows = sorted(units.values_list("document", "start", "end", "id", "source"))
    documents = Document.objects.filter(project=project, source__in=imports)
    texts = dict(documents.values_list("id", "text"))
    of_document, starts, _, ids, sources = np.array(rows, dtype=np.int64).reshape(-1, 5).T
    corpus = Corpus(
        [texts[document][start:end] for document, start, end, _, _ in rows],
        np.unique(of_document, return_inverse=True)[1],
    )
    folder = cache_folder(project) / "features" / fingerprint(corpus.texts, corpus.documents)
    try:
        features = Features.load(folder)
    except UnreadableCache:
        features = extract_features(corpus, progress)
        shutil.rmtree(folder.parent, ignore_errors=True)
        try:
            features.save(folder)
        except OSError as error:
            logger.warning("The features could not be cached in %s: %s", folder, error)
    unit_ids = ids.tolist()
    places = {unit: row for row, unit in enumerate(unit_ids)}
    version = (cache_folder(project), project.units_version)
    return ProjectCorpus(version, corpus, features, unit_ids, starts, sources, places)
