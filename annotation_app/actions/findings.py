"""A job that estimates how common each label is, and counts how moves are laid out."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import numpy as np

from annotation_app.actions.analyses import READING, Material, read_project, store_analysis
from annotation_app.actions.jobs import Report
from annotation_app.codebook import LayerLabels
from annotation_app.errors import Refusal
from annotation_app.index import Mask
from annotation_app.layers import form_of
from annotation_app.learning.targets import as_answers, as_sample, taught
from annotation_app.models import Job, JobKind
from annotation_app.queries.reference import reference_sample
from ml_service.prevalence import MIN_SAMPLE, Survey, difference, prevalences
from ml_service.structure import structure
from ml_service.survey import survey_corpus

Row = dict[str, Any]

MOST_FIELDS, MOST_GROUPS = 10, 20


def run_findings(job: Job, report: Report) -> None:
    material = read_project(job, report)
    layers = [
        layer
        for layer in material.codebook.in_use
        if form_of(layer) != "spans" and len(material.answers[layer.id].final) >= MIN_SAMPLE
    ]
    if not layers:
        raise Refusal(f"This needs {MIN_SAMPLE} units with labels. Spans are not counted.")
    groups, found = _groups(material), []
    for done, layer in enumerate(layers):

        def progress(share: float, message: str, done: int = done) -> None:
            report(READING + (1 - READING) * (done + share) / len(layers), message)

        found.append(_of_layer(material, layer, groups, progress))
    documents = np.bincount(material.features.documents)
    result = material.method | {
        "seed": material.project.seed,
        "units": len(material.features),
        "documents": len(documents),
        "longer_documents": int((documents > 1).sum()),
        "coverage": reference_sample(material.project, material.index).coverage,
        "layers": found,
    }
    store_analysis(JobKind.FINDINGS, report, material, result)


def _groups(material: Material) -> dict[str, dict[str, Mask]]:
    """The units that have each common value of a field. A field whose values are mostly rare, such
    as a title, is nothing to compare across."""
    units, fields = material.index.units, dict[str, dict[str, Mask]]()
    for field, values in units.metadata.items():
        if len(fields) == MOST_FIELDS:
            break
        commonest = sorted(values, key=lambda value: -len(values[value]))[:MOST_GROUPS]
        groups = {v: material.in_corpus(units.with_metadata(field, v)) for v in sorted(commonest)}
        # A handful of units would give away their answers.
        groups = {value: among for value, among in groups.items() if among.sum() >= MIN_SAMPLE}
        covered = sum(len(values[value]) for value in groups)
        usual = 2 * covered >= sum(map(len, values.values())) and covered > len(groups)
        if len(groups) > 1 and usual:
            fields[field] = groups
    return fields


def _of_layer(
    material: Material,
    layer: LayerLabels,
    groups: dict[str, dict[str, Mask]],
    progress: Callable[[float, str], None],
) -> Row:
    answers = material.answers[layer.id]
    survey, labels = survey_corpus(
        features=material.features,
        tree=layer.tree,
        taught=taught(answers, layer),
        final=as_answers(answers.final, layer),
        reference=as_sample(answers, layer),
        strata=material.strata,
        recipe=material.project.recipe,
        seed=material.project.seed,
        progress=lambda share: progress(0.1 + 0.6 * share, "Scoring the corpus"),
    )
    fields = []
    for done, (field, values) in enumerate(groups.items()):
        progress(0.7 + 0.3 * done / len(groups), "Comparing across metadata")
        compared = [_group(survey, labels, layer, value, among) for value, among in values.items()]
        fields.append({"field": field, "groups": compared})
    whole = prevalences(survey, np.ones(len(labels), dtype=np.bool_))
    return _layout(labels, layer, material) | {
        "layer": layer.id,
        "name": layer.name,
        "answered": len(answers.final),
        "sample": int((survey.weights > 0).sum()),
        "labels": [
            {"id": label, "name": layer.labels[label].name, "path": layer.paths[label]}
            | {"parent": layer.parents[label], "counted": counted}
            | {"prevalence": asdict(each.corrected), "sample_alone": asdict(each.sample_alone)}
            for label, each, counted in zip(
                layer.active, whole, labels.mean(axis=0).tolist(), strict=True
            )
        ],
        "fields": fields,
    }


def _group(survey: Survey, labels: Mask, layer: LayerLabels, value: str, among: Mask) -> Row:
    counted = labels[among].mean(axis=0).tolist()
    columns = (layer.active, prevalences(survey, among), prevalences(survey, ~among), counted)
    return {
        "value": value,
        "units": int(among.sum()),
        "labels": [
            {"id": label, "prevalence": asdict(inside.corrected), "counted": count}
            | {"difference": asdict(difference(inside.corrected, outside.corrected))}
            for label, inside, outside, count in zip(*columns, strict=True)
        ],
    }


def _layout(labels: Mask, layer: LayerLabels, material: Material) -> Row:
    moves = [label for label in layer.active if layer.parents[label] is None]
    found = structure(labels[:, np.isin(layer.active, moves)], material.features.documents)
    columns = (found.documents.tolist(), found.positions.tolist(), found.follows.tolist())
    return {
        "moves": [
            {"id": move, "name": layer.labels[move].name, "documents": documents}
            | {"positions": positions, "followed_by": follows}
            for move, documents, positions, follows in zip(moves, *columns, strict=True)
        ]
    }
