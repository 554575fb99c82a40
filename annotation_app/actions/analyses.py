"""What the jobs that study a project's answers begin and end with."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from annotation_app.actions.embeddings import best_features
from annotation_app.actions.jobs import Report
from annotation_app.codebook import Codebook
from annotation_app.database import locked
from annotation_app.index import Index, Mask, index_of
from annotation_app.learning.feature_cache import ProjectCorpus, corpus_of
from annotation_app.learning.lesson import LayerAnswers, answers_by_layer
from annotation_app.models import Analysis, Job, JobKind, Project
from annotation_app.queries.analyses import moment_of
from annotation_app.queries.answers import snapshot
from annotation_app.queries.codebook import codebook_of
from ml_service.data import Indices
from ml_service.features import Features

READING = 0.1
"""Its share of such a job's progress."""


@dataclass(frozen=True)
class Material:
    project: Project
    codebook: Codebook
    corpus: ProjectCorpus
    features: Features
    index: Index
    rows: Indices
    """Each row of the corpus as a row of the index."""
    answers: dict[int, LayerAnswers]

    def in_corpus(self, units: Mask) -> Mask:
        return units[self.rows] & (self.rows >= 0)

    @property
    def strata(self) -> Indices:
        """Numbered from 0."""
        return np.unique(self.index.units.strata[self.rows], return_inverse=True)[1]

    @property
    def method(self) -> dict[str, Any]:
        encoder = self.features.embedded.encoder.name if self.features.embedded else None
        return {"recipe": self.project.recipe, "encoder": encoder}


def read_project(job: Job, report: Report, *, each_annotator: bool = False) -> Material:
    project = Project.objects.get(pk=job.project_id)
    corpus = corpus_of(project, lambda share: report(READING * share, "Reading the corpus"))
    features = best_features(project, corpus)
    with locked(project.id) as current:
        moment = snapshot(current)
    # An import that ended meanwhile is not in the corpus, so the result is already out of date.
    current.units_version = project.units_version
    answers = answers_by_layer(current, moment, corpus.rows, each_annotator=each_annotator)
    index = index_of(current)
    rows = index.units.rows_of(corpus.units)
    return Material(current, codebook_of(current), corpus, features, index, rows, answers)


def store_analysis(
    kind: JobKind, report: Report, material: Material, result: dict[str, Any]
) -> None:
    with locked(material.project.id) as project:
        report(1, "Saving")
        stored = {"result": result, "moment": moment_of(material.project)}
        Analysis.objects.update_or_create(project=project, kind=kind, defaults=stored)
