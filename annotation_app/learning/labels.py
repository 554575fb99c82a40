"""Learns a labels layer."""

from dataclasses import asdict

import numpy as np

from annotation_app.codebook import LayerLabels
from annotation_app.layers.kind import Value
from annotation_app.learning.lesson import Learned, Lesson
from ml_service.answers import Verdict, finest
from ml_service.data import Answers, Indices, LabelTree, to_targets
from ml_service.loop import IterationPlan, ReferenceSample, plan_iteration

CANDIDATES = 9
"""One for each digit key."""


def learn_labels(lesson: Lesson) -> Learned:
    """Columns follow `layer.active`."""
    layer, scored = lesson.layer, lesson.answers.scored

    def as_answers(pairs: list[tuple[int, Verdict]]) -> Answers:
        units = np.array([row for row, _ in pairs], dtype=np.int64)
        return Answers(units, to_targets([verdict for _, verdict in pairs], layer.active))

    plan = plan_iteration(
        features=lesson.features,
        tree=_tree(layer),
        answers=as_answers(lesson.answers.final),
        reference=ReferenceSample(as_answers(scored), np.array(lesson.answers.weights)),
        pool=lesson.pool,
        size=lesson.size,
        strategy=lesson.strategy,
        find_label=layer.active.index(lesson.find_label) if lesson.find_label else None,
        recipe=lesson.recipe,
        seed=lesson.seed,
    )
    scores = asdict(plan.evaluation)
    scores["method"] = plan.model.settings
    scores["labels"] = {
        label: figures | {"words": words}
        for label, figures, words in zip(layer.active, scores["labels"], plan.words, strict=True)
    }

    def suggest(picks: Indices) -> list[Value | None]:
        return [_suggestion(plan, place, layer) for place in range(len(picks))]

    return Learned(plan.picks, suggest, scores)


def _tree(layer: LayerLabels) -> LabelTree:
    columns = {label: column for column, label in enumerate(layer.active)}
    labels = [layer.labels[label] for label in layer.active]
    return LabelTree(
        names=tuple(layer.paths[label.id] for label in labels),
        parents=tuple(columns[label.parent_id] if label.parent_id else None for label in labels),
        multiple=layer.multiple,
        descriptions=tuple(f"{label.definition}\n{label.examples}".strip() for label in labels),
    )


def _suggestion(plan: IterationPlan, place: int, layer: LayerLabels) -> Value | None:
    if plan.probabilities is None:
        return None
    scores, ends = plan.probabilities[place], finest(layer.active, layer.parents)
    ticked = finest([layer.active[c] for c in np.flatnonzero(plan.prefill[place])], layer.parents)
    offered = ends | ticked
    # Until the model has been tested, its order is a help but its percentages are made up.
    tested = plan.evaluation.basis != "none"
    ranked = [
        (layer.active[column], round(float(scores[column]), 4) if tested else None)
        for column in np.argsort(-scores, kind="stable")
        if layer.active[column] in offered
    ]
    return {"labels": sorted(ticked), "scores": ranked[:CANDIDATES]}
