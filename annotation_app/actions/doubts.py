"""A job that finds the answers which a model, trained without them, finds least likely."""

from annotation_app.actions.analyses import read_project
from annotation_app.actions.jobs import Report
from annotation_app.database import locked
from annotation_app.errors import Refusal
from annotation_app.layers import form_of
from annotation_app.learning.targets import as_answers
from annotation_app.models import Doubt, Job, Label, Unit
from annotation_app.queries.pool import reserved
from ml_service.doubts import FEWEST_ANSWERS, doubted

MOST_DOUBTS = 500


def run_doubts(job: Job, report: Report) -> None:
    material = read_project(job, report)
    project, corpus, answers = material.project, material.corpus, material.answers
    layers = [
        layer
        for layer in material.codebook.in_use
        if form_of(layer) != "spans" and len(answers[layer.id].final) >= FEWEST_ANSWERS
    ]
    if not layers:
        raise Refusal(f"This needs {FEWEST_ANSWERS} units with labels. Spans are not checked.")
    # Mending only those reference units that the model doubts would flatter its scores.
    eligible = material.in_corpus(~reserved(project, material.index) & ~material.index.resolved)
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
                last_annotation=project.last_annotation,
            )
            for each in doubted(material.features, layer.tree, taught, project.seed, progress)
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
