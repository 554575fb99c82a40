"""Keeps each corpus's features on disk, and the latest in memory. Losing either costs only time."""

import hashlib
import logging
import shutil
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from django.conf import settings

from annotation_app.actions.jobs import Report
from annotation_app.models import Project
from annotation_app.queries.training import load_corpus
from ml_service.features import Features, extract_features
from ml_service.storage import UnreadableCache

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class ProjectFeatures:
    folder: Path
    features: Features
    units: list[int]
    """The unit of each row."""
    rows: dict[int, int]


_latest: list[ProjectFeatures] = []


def features_of(project: Project, report: Report) -> ProjectFeatures:
    finished = project.imports.filter(summary__units__gt=0).order_by("id")
    imports = list(finished.values_list("id", flat=True))
    corpus_name = hashlib.sha256(repr(imports).encode()).hexdigest()[:16]
    folder = settings.MOVESTEP_HOME / "cache" / f"{project.id}-{project.seed}" / corpus_name
    if not _latest or _latest[0].folder != folder:
        _latest.clear()
        try:
            features, units = Features.load(folder), np.load(folder / "units.npy").tolist()
        except (UnreadableCache, OSError, ValueError, EOFError):
            features, units = _build(project, imports, folder, report)
        rows = {unit: row for row, unit in enumerate(units)}
        _latest.append(ProjectFeatures(folder, features, units, rows))
    return _latest[0]


def _build(
    project: Project, imports: list[int], folder: Path, report: Report
) -> tuple[Features, list[int]]:
    reported = 0.0

    def progress(share: float) -> None:
        nonlocal reported
        if time.monotonic() - reported > 0.5:
            reported = time.monotonic()
            report(0.5 * share, "Reading the corpus")

    progress(0)
    units, corpus = load_corpus(project, imports)
    features = extract_features(corpus, progress)
    shutil.rmtree(folder.parent, ignore_errors=True)
    try:
        features.save(folder)
        np.save(folder / "units.npy", units)
    except OSError as error:
        logger.warning("The features could not be cached in %s: %s", folder, error)
    return features, units.tolist()
