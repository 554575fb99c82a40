"""Cohen's kappa for each move and step, from answers as they stood while they were blind."""

from typing import Any

import numpy as np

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


def agreement_of(project: Project, reader: Annotator | None) -> dict[str, Any]:
    codebook = codebook_of(project)
    layer, interpreter = codebook.main, Interpreter(codebook)
    answers = answers_to(project, snapshot(project), blind=True)
    verdicts: dict[int, list[tuple[int, Verdict]]] = {}
    for unit, unit_answers in answers.items():
        if len(unit_answers) > 1:
            read = [
                (answer.annotator, verdict)
                for answer in unit_answers
                if answer.content and (verdict := interpreter.read(answer.content)[0])
            ]
            if len(read) > 1:
                verdicts[unit] = read

    withheld = withheld_from(reader, project) & verdicts.keys()
    double_coded = sorted(verdicts.keys() - withheld)
    sample = reference_sample(project, answers)
    sampled = [unit for unit in double_coded if unit in sample.weights]
    from_sample = len(sampled) >= SMALLEST_SAMPLE
    units = sampled if from_sample else double_coded

    answered = Unit.objects.filter(id__in=counted_assignments(project).values("unit"))
    documents = dict(answered.values_list("id", "document"))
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
        "basis": "reference" if from_sample else "double_coded",
        "units": len(units),
        "coverage": sample.coverage if from_sample else None,
        "withheld": len(withheld),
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
