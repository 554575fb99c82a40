"""Fills the sample project through the same actions that people's work goes through."""

import random
import uuid

from django.db import transaction
from django.utils import timezone

from annotation_app.actions import schema
from annotation_app.actions.annotations import Submission, save_annotation
from annotation_app.actions.comparison import run_comparison
from annotation_app.actions.findings import run_findings
from annotation_app.actions.freezing import run_freezing
from annotation_app.actions.importing import write_import
from annotation_app.actions.iterations import run_iteration
from annotation_app.actions.jobs import Report
from annotation_app.actions.queue import claim
from annotation_app.actions.seats import release
from annotation_app.database import locked
from annotation_app.demo.ads import CODEBOOK, fill, invent_ads
from annotation_app.demo.review import add_review_work, begin_round
from annotation_app.intake.long_files import checked
from annotation_app.models import Annotator, Assignment, Job, JobKind, JobState, Project, State
from annotation_app.queries.codebook import codebook_of

ADS = 400
ITERATIONS = 5
BATCH_SIZE = 125
SIMULATED = {"Simulated A (model-labelled)": 0.04, "Simulated B (model-labelled)": 0.10}
"""Each one's chance of taking a step for its neighbour."""
CARELESSNESS = [2, 1.2, 1.2, 0.6, 0.6]
"""Multiplies that chance, by iteration."""
HARD_STEP, HARDNESS = "Requirements/Experience", 4
ROUNDS = {0: "Pilot", 1: "After the first meeting", 3: "Main coding"}
"""By the iteration that each begins with."""


def build_demo(job: Job, report: Report) -> None:
    """Each stage notices if an interrupted attempt has done it already."""
    project = Project.objects.get(pk=job.project_id)
    rng = random.Random(0)
    ads, truth = invent_ads(ADS, rng)
    if not codebook_of(project).main.labels:
        _define_labels(project, rng)
    if not project.strata.exists():
        source = project.imports.get_or_create(file_names=["invented job ads"], options={})[0]
        with transaction.atomic():
            write_import(source=source, files=checked(lambda: ads, "sentences"), report=_ignore)
    # Larger batches give every step enough of the reference sample to have its figures.
    Project.objects.filter(pk=project.pk).update(started_at=timezone.now(), batch_size=BATCH_SIZE)

    coders = [project.annotators.get_or_create(name=name)[0] for name in SIMULATED]
    project.annotators.filter(name__in=SIMULATED).update(codes=True)
    for done in range(project.iterations.count(), ITERATIONS):
        report(0.8 * done / ITERATIONS, f"Simulating iteration {done + 1} of {ITERATIONS}")
        if name := ROUNDS.get(done):
            begin_round(project, list(ROUNDS).index(done) + 1, name)
        run_iteration(job, _ignore)
        _answer_the_batch(project, coders, truth, rng, CARELESSNESS[done])
    with locked(project.id):
        project.annotators.filter(name__in=SIMULATED).update(codes=False)
        Project.objects.filter(pk=project.pk).update(batch_size=project.batch_size)
        release(Assignment.objects.filter(annotator__in=coders))
        project.jobs.filter(kind=JobKind.ITERATION, state=JobState.WAITING).delete()
        add_review_work(project, coders, HARD_STEP)
    run_iteration(job, _ignore)
    report(0.8, "Comparing models and estimating prevalence")
    for analyse in (run_comparison, run_findings, run_freezing):
        analyse(job, _ignore)
    # A corpus this small has too few units of any one step to show more.
    project.frozen_models.update(target=0.9, together=True)


def _ignore(share: float, message: str) -> None:
    """The demo reports its own progress, not that of its parts."""


@transaction.atomic
def _define_labels(project: Project, rng: random.Random) -> None:
    layer = codebook_of(project).main.id
    for move in CODEBOOK["moves"]:
        parent = schema.add_label(
            project=project, layer_id=layer, name=move["name"], definition=move["definition"]
        )
        for step in move["steps"]:
            schema.add_label(
                project=project,
                layer_id=layer,
                parent=parent.id,
                name=step["name"],
                definition=step["definition"],
                examples="\n".join(fill(pattern, rng) for pattern in step["patterns"][:2]),
                edge_cases=step.get("edge_cases", ""),
            )


def _answer_the_batch(
    project: Project,
    coders: list[Annotator],
    truth: dict[str, list[str]],
    rng: random.Random,
    carelessness: float,
) -> None:
    codebook = codebook_of(project)
    layer = codebook.main
    ids = {path: label for label, path in layer.paths.items()}
    steps = [label for label in layer.active if layer.parents[label]]
    seats = Assignment.objects.filter(project=project, state=State.OPEN).count()
    for turn in range(seats):
        coder = coders[turn % len(coders)]
        for assignment in claim(annotator=coder, hold=1).assignments:
            labels = [ids[path] for path in truth.get(assignment["text"], ()) if path in ids]
            hard = labels[:1] == [ids.get(HARD_STEP)]
            if labels and rng.random() < SIMULATED[coder.name] * (
                HARDNESS if hard else carelessness
            ):
                labels[0] = steps[steps.index(labels[0]) - 1]
            answer = {layer.key: {"labels": labels}}
            submission = Submission(
                *(uuid.uuid4(), codebook.version, assignment["id"]),
                answer=answer,
                flagged=hard and rng.random() < 0.05,
                seconds=round(rng.lognormvariate(1.4, 0.4), 1),
            )
            save_annotation(annotator=coder, submission=submission, hold=0)
