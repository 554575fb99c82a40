"""Learns a labels layer."""

from dataclasses import asdict

import numpy as np

from annotation_app.layers.kind import Value
from annotation_app.learning.lesson import Learned, Lesson
from annotation_app.learning.targets import as_sample, taught
from annotation_app.queries.guesses import UNTESTED, Ranking
from ml_service.answers import finest
from ml_service.data import Indices
from ml_service.loop import IterationPlan, plan_iteration

CANDIDATES = 9
"""One for each digit key."""
GUESSES = 5
"""For each unit of the corpus, so fewer."""
_CHUNK = 16_384


def learn_labels(lesson: Lesson) -> Learned:
    """Columns follow `layer.active`."""
    layer = lesson.layer
    plan = plan_iteration(
        features=lesson.features,
        tree=layer.tree,
        answers=taught(lesson.answers, layer),
        reference=as_sample(lesson.answers, layer),
        pool=lesson.pool,
        size=lesson.size,
        strategy=lesson.strategy,
        find_label=layer.active.index(lesson.find_label) if lesson.find_label else None,
        one_label=lesson.one_label,
        recipe=lesson.recipe,
        seed=lesson.seed,
    )
    scores = asdict(plan.evaluation)
    scores["method"] = plan.model.settings
    scores["labels"] = {
        label: figures | {"words": words}
        for label, figures, words in zip(layer.active, scores["labels"], plan.words, strict=True)
    }

    if not plan.informed:
        return Learned(plan.picks, lambda picks: [None] * len(picks), scores)

    def suggest(picks: Indices) -> list[Value | None]:
        ranking = _ranking(plan, lesson, picks, CANDIDATES)
        return [ranking.suggestion(place) for place in range(len(picks))]

    return Learned(plan.picks, suggest, scores, lambda rows: _ranking(plan, lesson, rows, GUESSES))


def _ranking(plan: IterationPlan, lesson: Lesson, rows: Indices, depth: int) -> Ranking:
    layer = lesson.layer
    ends = np.isin(layer.active, list(finest(layer.active, layer.parents)))
    shape = (len(rows), min(depth, ends.sum()))
    ranking = Ranking(
        units=np.array(lesson.corpus.units, dtype=np.int64)[rows],
        labels=np.array(layer.active, dtype=np.int64),
        columns=np.zeros(shape, dtype=np.uint16),
        percents=np.full(shape, UNTESTED, dtype=np.uint8),
        ticked=np.zeros(shape, dtype=np.bool_),
    )
    for first in range(0, len(rows), _CHUNK):
        part = slice(first, first + _CHUNK)
        probabilities, ticks = plan.predict(rows[part])
        ticks &= ends | plan.model.hierarchy.moves_given_alone(ticks)
        # What is ticked is always listed. A move is listed only then.
        worth = np.where(ends | ticks, probabilities + ticks, -1)
        columns = np.argsort(-worth, axis=1, kind="stable")[:, : shape[1]]
        ranking.columns[part] = columns
        ranking.ticked[part] = np.take_along_axis(ticks, columns, axis=1)
        if plan.evaluation.basis != "none":
            ranking.percents[part] = np.rint(100 * np.take_along_axis(probabilities, columns, 1))
    return ranking
