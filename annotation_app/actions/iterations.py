"""One iteration: retrain on the final labels, score the model, and queue the next batch."""

import time
from dataclasses import asdict
from typing import Any

import numpy as np
from django.db.models import Max
from django.utils import timezone

from annotation_app.actions.batches import Pick, queue_batch, withdraw_untouched
from annotation_app.actions.dealing import deal
from annotation_app.actions.embeddings import best_features
from annotation_app.actions.jobs import Report
from annotation_app.database import locked
from annotation_app.errors import Refusal
from annotation_app.learning.feature_cache import ProjectCorpus, corpus_of
from annotation_app.learning.labels import learn_labels
from annotation_app.learning.lesson import Learned, Lesson, answers_by_layer
from annotation_app.learning.spans import learn_spans
from annotation_app.models import (
    Annotation,
    Assignment,
    Goal,
    Guesses,
    Iteration,
    Job,
    Mode,
    Project,
    State,
    Strategy,
    Unit,
)
from annotation_app.queries.answers import Snapshot, snapshot
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.pool import UNRESERVED, pool_of
from annotation_app.queries.queue import free_seats
from annotation_app.queries.rounds import current_round
from ml_service.data import Estimate, Indices

LEARNERS = {"spans": learn_spans}
"""By kind of layer. Any other is learned as labels."""
SPARE_UNITS = 150


def run_iteration(job: Job, report: Report) -> None:
    began = time.perf_counter()
    project = Project.objects.get(pk=job.project_id)
    layers = codebook_of(project).in_use
    if not layers:
        raise Refusal("There are no labels to learn. Add or restore some.")
    corpus = corpus_of(project, lambda share: report(0.5 * share, "Reading the corpus"))
    features = best_features(project, corpus)

    report(0.5, "Training")
    leading = layers[0]
    find_label = project.find_label_id if project.find_label_id in leading.active else None
    reading_through = project.goal == Goal.CODE_ALL and project.strategy == Strategy.AUTO
    method: dict[str, Any] = {
        "leading_layer": leading.id,
        "layer": leading.kind,
        "strategy": Strategy.ORDER.value if reading_through else project.strategy,
        "found_label": find_label,
        "recipe": project.recipe,
        "embedded": features.embedded is not None,
    }
    # Under the lock, no save with a lower id is still to be committed.
    with locked(project.id) as current:
        moment, number = snapshot(project), project.iterations.count() + 1
        if number > 1 and not project.iterations.filter(number=number - 1, **method).exists():
            withdraw_untouched(project=current)
    answers = answers_by_layer(project, moment, corpus.rows)
    units = pool_of(project)
    if find_label:
        # Being served as a likely case would tell how a colleague has answered the unit.
        units = units.filter(assignments=None)
    pool = [corpus.rows.get(unit) for unit in units.values_list("id", flat=True)]
    learned = {
        layer.key: LEARNERS.get(layer.kind, learn_labels)(
            Lesson(
                layer=layer,
                corpus=corpus,
                features=features,
                answers=answers[layer.id],
                pool=np.array(sorted(row for row in pool if row is not None), dtype=np.int64),
                size=project.batch_size + SPARE_UNITS if layer is leading else 0,
                strategy=method["strategy"],
                find_label=find_label,
                one_label=project.mode == Mode.ACCEPT_OR_REJECT,
                recipe=project.recipe,
                seed=project.seed + number,
            )
        )
        for layer in layers
    }
    picks = _picks(learned, corpus.units)

    with locked(project.id) as current:
        report(0.95, "Queueing the next batch")
        current.iterations.filter(number=number - 1).update(spares=[], scores={})
        iteration = Iteration.objects.create(
            project=current,
            number=number,
            **method,
            answered_units=len(answers[leading.id].final),
            last_annotation=moment.last_annotation,
            evaluation=_headline(learned[leading.key].scores),
            scores={key: layer.scores for key, layer in learned.items()},
            spares=picks,
            seconds=0,
        )
        if _someone_needs_a_batch(current):
            current.batch_start = (Assignment.objects.aggregate(last=Max("id"))["last"] or 0) + 1
            current.save(update_fields=["batch_start"])
            iteration.queued = queue_batch(
                project=current, size=current.batch_size, picks=picks, iteration=iteration.id
            )
        iteration.seconds = time.perf_counter() - began
        iteration.save(update_fields=["queued", "seconds"])
    _store_guesses(project, iteration, learned, _unanswered(project, moment, corpus))


def _unanswered(project: Project, moment: Snapshot, corpus: ProjectCorpus) -> Indices:
    """The rows outside the reserve to which the model has seen no answer."""
    known = Annotation.objects.filter(
        assignment__project=project, id__lte=moment.last_annotation
    ).exclude(assignment__state=State.WITHDRAWN)
    units = set(Unit.objects.filter(UNRESERVED, project=project).values_list("id", flat=True))
    units -= set(known.values_list("assignment__unit", flat=True))
    return np.array([row for row, unit in enumerate(corpus.units) if unit in units], dtype=np.int64)


def _store_guesses(
    project: Project, iteration: Iteration, learned: dict[str, Learned], rows: Indices
) -> None:
    """After the batch has been queued, which need not wait for the whole corpus to be scored."""
    guesses = [
        Guesses(layer_id=int(key), iteration=iteration, arrays=layer.rank(rows).to_bytes())
        for key, layer in learned.items()
        if layer.rank
    ]
    with locked(project.id):
        layers = set(project.layers.values_list("id", flat=True))
        Guesses.objects.filter(layer__in=layers).delete()
        Guesses.objects.bulk_create(each for each in guesses if each.layer_id in layers)


def _picks(learned: dict[str, Learned], units: list[int]) -> list[Pick]:
    rows = next(iter(learned.values())).picks
    values = {key: layer.suggest(rows) for key, layer in learned.items()}
    return [
        (units[row], {key: v[place] for key, v in values.items() if v[place]} or None)
        for place, row in enumerate(rows)
    ]


def _headline(scores: dict[str, Any]) -> dict[str, Any]:
    absent = asdict(Estimate(None, reason="This figure does not apply to spans."))
    figures = {name: scores.get(name, absent) for name in ("auc", "f1", "accuracy")}
    return {"basis": scores["basis"], **figures}


def _someone_needs_a_batch(project: Project) -> bool:
    """Retraining on request must not pile up batches that a better model would choose better."""
    plan, size = current_round(project), project.batch_size
    rooms = deal(project, plan) if plan.limits else None
    coders = [
        coder
        for coder in project.annotators.filter(codes=True)
        if plan.includes(coder.id) and (rooms is None or coder.id in rooms)
    ]
    at_work = [c for c in coders if c.lease_until and c.lease_until > timezone.now()] or coders
    return any(
        len(free_seats(project, coder, size, dealt_to=coder.id if rooms else None)) < size
        for coder in at_work
    )
