"""A job that finds the answers which a model, trained without them, finds least likely."""

import numpy as np

from annotation_app.actions.embeddings import best_features
from annotation_app.actions.jobs import Report
from annotation_app.database import locked
from annotation_app.errors import Refusal
from annotation_app.index import index_of
from annotation_app.layers import form_of
from annotation_app.learning.feature_cache import corpus_of
from annotation_app.learning.labels import as_answers
from annotation_app.learning.lesson import answers_by_layer
from annotation_app.models import Doubt, Job, Label, Project, Unit
from annotation_app.queries.answers import snapshot
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.pool import reserved
from ml_service.doubts import FEWEST_ANSWERS, doubted

MOST_DOUBTS = 500


def run_doubts(job: Job, report: Report) -> None:
    project = Project.objects.get(pk=job.project_id)
    corpus = corpus_of(project, lambda share: report(0.1 * share, "Reading the corpus"))
    features = best_features(project, corpus)
    with locked(project.id):
        moment = snapshot(project)
    answers, index = answers_by_layer(project, moment, corpus.rows), index_of(project)
    layers = [
        layer
        for layer in codebook_of(project).in_use
        if form_of(layer) != "spans" and len(answers[layer.id].final) >= FEWEST_ANSWERS
    ]
    if not layers:
        raise Refusal(f"This needs {FEWEST_ANSWERS} units with labels. Spans are not checked.")
    # Mending only those reference units that the model doubts would flatter its scores.
    left_out = index.units.ids[reserved(project, index) | index.resolved]
    eligible = ~np.isin(corpus.units, left_out)
    found: list[Doubt] = []
    for done, layer in enumerate(layers):

        def progress(share: float, done: int = done) -> None:
            report(0.1 + 0.9 * (done + share) / len(layers), "Training without each fifth in turn")

        taught = as_answers(answers[layer.id].final, layer)
        found += [
            Doubt(
                project=project,
                unit_id=corpus.units[each.unit],
                given_id=None if each.given is None else layer.active[each.given],
                given_score=each.given_score,
                likely_id=None if each.likely is None else layer.active[each.likely],
                likely_score=each.likely_score,
                strength=each.strength,
                last_annotation=moment.last_annotation,
            )
            for each in doubted(features, layer.tree, taught, project.seed, progress)
            if eligible[each.unit]
        ][:MOST_DOUBTS]
    with locked(project.id):
        report(1, "Saving")
        labels = {None, *Label.objects.filter(layer__project=project).values_list("id", flat=True)}
        still = Unit.objects.filter(id__in=[each.unit_id for each in found])
        units = set(still.values_list("id", flat=True))
        project.doubts.all().delete()
        Doubt.objects.bulk_create(
            each
            for each in found
            if each.unit_id in units and {each.given_id, each.likely_id} <= labels
        )
