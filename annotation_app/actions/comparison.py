"""A job that trains a model on each annotator's answers, and tests it on everyone's."""

from dataclasses import asdict

import numpy as np

from annotation_app.actions.analyses import READING, Material, read_project, store_analysis
from annotation_app.actions.jobs import Report, request_job
from annotation_app.database import locked
from annotation_app.errors import Refusal
from annotation_app.learning.targets import as_answers
from annotation_app.models import Job, JobKind, Teaching
from annotation_app.queries.pool import in_reach
from ml_service.annotator_models import FEWEST_ANSWERS, compare_annotators
from ml_service.data import Answers

MOST_ANNOTATORS = 6
MOST_UNITS = 20_000
"""Each annotator takes six trainings. More units would narrow intervals that are narrow already."""


def run_comparison(job: Job, report: Report) -> None:
    material = read_project(job, report, each_annotator=True)
    project, layer = material.project, material.codebook.main
    own, final = _answers_to_compare(material)
    found = compare_annotators(
        features=material.features,
        tree=layer.tree,
        own=own,
        final=final,
        reserved=material.in_corpus(in_reach(project, material.index)),
        limit=project.drop_limit,
        recipe=project.recipe,
        seed=project.seed,
        progress=lambda done: report(READING + (1 - READING) * done, "Training on each annotator"),
    )
    labels = {
        label: {
            "cells": [asdict(cell) for cell in found.cells[column]],
            "words": [{"annotator": who, "words": found.words[who][column]} for who in own],
        }
        for column, label in enumerate(layer.active)
    }
    result = material.method | {
        "seed": project.seed,
        "shared": found.shared,
        "tested": found.tested,
        "chosen_on": found.chosen_on,
        "annotators": [{"id": who, "answers": len(given.units)} for who, given in own.items()],
        "labels": labels,
        "choices": {layer.active[column]: asdict(c) for column, c in found.choices.items()},
        "trials": [asdict(trial) for trial in found.trials],
    }
    store_analysis(JobKind.COMPARISON, report, material, result)
    with locked(project.id) as project:
        if project.teaching == Teaching.HYBRID and project.started_at:
            request_job(project=project, kind=JobKind.ITERATION)


def _answers_to_compare(material: Material) -> tuple[dict[int, Answers], Answers]:
    """The busiest annotators' complete answers, and the final labels of their units."""
    layer = material.codebook.main
    answers = material.answers[layer.id]
    complete = {
        who: [(row, said) for row, said in given if not said.partial]
        for who, given in answers.own.items()
    }
    busiest = sorted(complete, key=lambda who: -len(complete[who]))[:MOST_ANNOTATORS]
    people = sorted(who for who in busiest if len(complete[who]) >= FEWEST_ANSWERS)
    if len(people) < 2 or not layer.active:
        raise Refusal(
            f"This needs two annotators who have each given {FEWEST_ANSWERS} complete answers in "
            "the first labels layer."
        )
    own = {who: as_answers(complete[who], layer) for who in people}
    # Each one's lowest keys: a random sample that stays shared where their units are.
    keys = material.index.units.keys[material.rows]
    each = 2 * MOST_UNITS // len(people)
    own = {who: a.only(np.sort(np.argsort(keys[a.units])[:each])) for who, a in own.items()}
    final = as_answers(answers.final, layer)
    return own, final.only(np.isin(final.units, np.concatenate([a.units for a in own.values()])))
