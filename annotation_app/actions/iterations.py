"""One iteration: retrain on the final labels, score the model, and queue the next batch."""

import time
from dataclasses import asdict

import numpy as np
from django.db.models import Max
from django.utils import timezone

from annotation_app.actions.batches import Pick, queue_batch
from annotation_app.actions.feature_cache import features_of
from annotation_app.actions.jobs import Report
from annotation_app.codebook import LayerLabels
from annotation_app.database import locked
from annotation_app.errors import Refusal
from annotation_app.models import Assignment, Goal, Iteration, Job, Project, Strategy
from annotation_app.queries.answers import snapshot
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.pool import pool_of
from annotation_app.queries.queue import free_seats
from annotation_app.queries.training import training_data
from ml_service.answers import finest
from ml_service.loop import IterationPlan, plan_iteration

SPARE_UNITS = 150
CANDIDATES = 9
"""One for each digit key."""


def run_iteration(job: Job, report: Report) -> None:
    began = time.perf_counter()
    project = Project.objects.get(pk=job.project_id)
    layer = codebook_of(project).main
    if not layer.active:
        raise Refusal("There are no labels to learn. Add or restore some.")
    corpus = features_of(project, report)

    report(0.5, "Training")
    with locked(project.id):  # So that no save with a lower id is still to be committed.
        moment = snapshot(project)
    data = training_data(project, moment, corpus.rows)
    pool = [corpus.rows.get(unit) for unit in pool_of(project).values_list("id", flat=True)]
    number = project.iterations.count() + 1
    reading_through = project.goal == Goal.CODE_ALL and project.strategy == Strategy.AUTO
    strategy = Strategy.ORDER.value if reading_through else project.strategy
    plan = plan_iteration(
        features=corpus.features,
        tree=data.tree,
        answers=data.answers,
        reference=data.reference,
        pool=np.array(sorted(row for row in pool if row is not None), dtype=np.int64),
        size=project.batch_size + SPARE_UNITS,
        strategy=strategy,
        seed=project.seed + number,
    )
    picks = _picks(plan, corpus.units, layer)

    with locked(project.id) as project:
        report(0.95, "Queueing the next batch")
        project.iterations.filter(number=number - 1).update(spares=[])
        iteration = Iteration.objects.create(
            project=project,
            number=number,
            strategy=strategy,
            answered_units=len(data.answers.units),
            last_annotation=moment.last_annotation,
            evaluation=asdict(plan.evaluation),
            spares=picks,
            seconds=0,
        )
        if _someone_needs_a_batch(project):
            project.batch_start = (Assignment.objects.aggregate(last=Max("id"))["last"] or 0) + 1
            project.save(update_fields=["batch_start"])
            iteration.queued = queue_batch(
                project=project, size=project.batch_size, picks=picks, iteration=iteration
            )
        iteration.seconds = time.perf_counter() - began
        iteration.save(update_fields=["queued", "seconds"])


def _picks(plan: IterationPlan, units: list[int], layer: LayerLabels) -> list[Pick]:
    if plan.probabilities is None:
        return [(units[row], None) for row in plan.picks]
    ends = finest(layer.active, layer.parents)
    picks: list[Pick] = []
    for row, scores, ticks in zip(plan.picks, plan.probabilities, plan.prefill, strict=True):
        ticked = finest([layer.active[column] for column in np.flatnonzero(ticks)], layer.parents)
        ranked = [(layer.active[c], round(float(scores[c]), 4)) for c in np.argsort(-scores)]
        candidates = [pair for pair in ranked if pair[0] in ends or pair[0] in ticked]
        suggestion = {"labels": sorted(ticked), "scores": candidates[:CANDIDATES]}
        picks.append((units[row], {layer.key: suggestion}))
    return picks


def _someone_needs_a_batch(project: Project) -> bool:
    """Retraining on request must not pile up batches that a better model would choose better."""
    coders = project.annotators.filter(codes=True)
    at_work = coders.filter(lease_until__gt=timezone.now()) or coders
    size = project.batch_size
    return any(len(free_seats(project, coder, size)) < size for coder in at_work)
