"""Computes a project's embeddings in the background, while the lexical model already serves."""

import time
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from annotation_app.actions.jobs import GiveWay, Report, request_job
from annotation_app.database import locked
from annotation_app.errors import Refusal
from annotation_app.learning.embedding_cache import pieces_of, with_embeddings
from annotation_app.learning.feature_cache import ProjectCorpus, corpus_of
from annotation_app.models import Embeddings, Job, JobKind, JobState, Project
from annotation_app.queries.jobs import UNFINISHED, another_is_due
from ml_service.embeddings import DEFAULT_ENCODER, EncoderUnavailable, load_encoder
from ml_service.features import Features

TURN_SECONDS = 1.5
PAUSE_AFTER_FAILURE = timedelta(hours=1)


def run_embedding(job: Job, report: Report) -> None:
    project = Project.objects.get(pk=job.project_id)
    if not project.wants_embeddings:
        return
    corpus = corpus_of(project, lambda _: report(job.progress, "Reading the corpus"))
    report(job.progress, "Loading the embedding model")
    try:
        encoder = load_encoder(_encoder_name(project))
    except EncoderUnavailable as error:
        _set_state(project, Embeddings.UNAVAILABLE)
        raise Refusal(f"The project works without embeddings for now. {error}") from error
    if not corpus.features.suits(encoder):
        _set_state(project, Embeddings.UNSUITED)
        return

    _set_state(project, Embeddings.PENDING)
    pieces = pieces_of(project, corpus, _encoder_name(project))
    missing = [piece for piece in pieces if not piece.path.exists()]
    turn_ends = time.monotonic() + TURN_SECONDS
    for done, piece in enumerate(missing, start=len(pieces) - len(missing)):
        report(done / len(pieces), "Computing embeddings")
        # Minutes of work must not hold up a retraining, this project's or another's.
        if time.monotonic() > turn_ends and another_is_due(job):
            raise GiveWay
        piece.compute(encoder)
    with locked(project.id) as project:
        _set_state(project, Embeddings.READY)
        latest = project.iterations.only("embedded").order_by("number").last()
        if project.started_at and (missing or (latest and not latest.embedded)):
            request_job(project=project, kind=JobKind.ITERATION)


def best_features(project: Project, corpus: ProjectCorpus) -> Features:
    """With embeddings if they are all there. If they should be and are not, asks for them."""
    if not project.wants_embeddings or project.embeddings == Embeddings.UNSUITED:
        return corpus.features
    pieces = pieces_of(project, corpus, _encoder_name(project))
    # The files come first: without them, loading the model could mean waiting for a download.
    if all(piece.path.exists() for piece in pieces):
        try:
            if features := with_embeddings(corpus, pieces, load_encoder(_encoder_name(project))):
                return features
        except EncoderUnavailable:
            pass
    with locked(project.id):
        jobs = project.jobs.filter(kind=JobKind.EMBEDDING)
        recently = timezone.now() - PAUSE_AFTER_FAILURE
        failed = jobs.filter(state=JobState.FAILED, finished_at__gt=recently)
        if not (jobs.filter(state__in=UNFINISHED) | failed).exists():
            request_job(project=project, kind=JobKind.EMBEDDING)
    return corpus.features


def _encoder_name(project: Project) -> str:
    return project.encoder or settings.EMBEDDINGS or DEFAULT_ENCODER


def _set_state(project: Project, state: Embeddings) -> None:
    Project.objects.filter(pk=project.pk).update(embeddings=state)
