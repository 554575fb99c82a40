"""Cohen's kappa for each move and step, from answers as they stood while they were blind."""

from typing import Any

import numpy as np
from django.db.models import Count, QuerySet

from annotation_app.codebook import Codebook, LayerLabels
from annotation_app.errors import NotFound
from annotation_app.models import Annotator, Project, Unit
from annotation_app.queries.answers import Interpreter, answers_to, counted_assignments, snapshot
from annotation_app.queries.blindness import withheld_from
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.reference import reference_sample
from ml_service.agreement import cohen_kappa
from ml_service.answers import Verdict
from ml_service.data import to_targets
from ml_service.folds import groups_of

SMALLEST_SAMPLE = 50
"""With fewer double-coded reference units, all double-coded units are used, and named as such."""


Verdicts = dict[int, list[tuple[int, Verdict]]]
"""For each unit, its annotators and what they said."""


def agreement_of(
    project: Project, reader: Annotator | None, layer_id: int | None = None
) -> dict[str, Any]:
    layer, sample = _layer(codebook_of(project), layer_id), reference_sample(project)
    compared = Unit.objects.filter(id__in=sample.weights)
    verdicts, withheld = _double_coded(project, reader, layer, compared)
    from_sample = len(verdicts) >= SMALLEST_SAMPLE
    if not from_sample:
        seats = counted_assignments(project).values("unit").annotate(answers=Count("id"))
        compared = Unit.objects.filter(id__in=seats.filter(answers__gt=1).values("unit"))
        verdicts, withheld = _double_coded(project, reader, layer, compared)

    units, documents = sorted(verdicts), dict(compared.values_list("id", "document"))
    of_units = np.array([documents.get(unit, 0) for unit in units], dtype=np.int64)
    groups = groups_of(np.arange(len(units)), of_units).tolist()
    rows = [(unit, *answer) for unit in units for answer in verdicts[unit]]
    labels = layer.active
    moves_with_steps = {layer.parents[label] for label in labels}
    result = cohen_kappa(
        units=np.array([unit for unit, _, _ in rows], dtype=np.int64),
        annotators=np.array([annotator for _, annotator, _ in rows], dtype=np.int64),
        targets=to_targets([verdict for _, _, verdict in rows], labels),
        documents=np.repeat(groups, [len(verdicts[unit]) for unit in units]).astype(np.int64),
        weights=np.array([sample.weights[unit] for unit, _, _ in rows]) if from_sample else None,
        groups={
            "moves": [i for i, label in enumerate(labels) if layer.parents[label] is None],
            "steps": [i for i, label in enumerate(labels) if label not in moves_with_steps],
        },
    )
    return {
        "layer": layer.id,
        "basis": "reference" if from_sample else "double_coded",
        "units": len(units),
        "coverage": sample.coverage if from_sample else None,
        "withheld": withheld,
        "identical": sum(len({v.yes for _, v in verdicts[unit]}) == 1 for unit in units),
        "moves": result.means["moves"],
        "steps": result.means["steps"],
        "labels": [
            {
                "id": label,
                "name": layer.labels[label].name,
                "parent": layer.parents[label],
                "kappa": figures.kappa,
                "observed": figures.observed,
                "positives": figures.positives,
            }
            for label, figures in zip(labels, result.labels, strict=True)
        ],
    }


def _layer(codebook: Codebook, layer_id: int | None) -> LayerLabels:
    layers = [layer for layer in codebook.layers if layer.kind != "spans"]
    if layer_id is None:
        return next((layer for layer in layers if layer.active), codebook.main)
    for layer in layers:
        if layer.id == layer_id:
            return layer
    raise NotFound("This project has no such layer of labels, and no such scale.")


def _double_coded(
    project: Project, reader: Annotator | None, layer: LayerLabels, units: QuerySet[Unit]
) -> tuple[Verdicts, int]:
    """Those of the units that the reader may see, and how many more are withheld."""
    interpreter = Interpreter(codebook_of(project))
    place = interpreter.codebook.layers.index(layer)
    verdicts: Verdicts = {}
    for unit, answers in answers_to(units, snapshot(project), blind=True).items():
        said = [
            (answer.annotator, verdict)
            for answer in answers
            # A check is about one label that a model chose, so it stays out of these figures.
            if not answer.check
            if answer.content and (verdict := interpreter.read(answer.content)[place])
        ]
        if len(said) > 1:
            verdicts[unit] = said
    withheld = withheld_from(reader, project) & verdicts.keys()
    return {unit: said for unit, said in verdicts.items() if unit not in withheld}, len(withheld)
