"""A labels layer's answers as the learner's arrays. Columns follow `layer.active`."""

import numpy as np

from annotation_app.codebook import LayerLabels
from annotation_app.learning.lesson import LayerAnswers
from ml_service.answers import Verdict, with_implications
from ml_service.data import NOT_ASKED, Answers, to_targets
from ml_service.evaluation import ReferenceSample
from ml_service.teachers import hybrid


def as_answers(pairs: list[tuple[int, Verdict]], layer: LayerLabels) -> Answers:
    """A model that only met each label where it was proposed would learn little else, so checks
    count with what they imply."""
    units = np.array([row for row, _ in pairs], dtype=np.int64)
    verdicts = [with_implications(v, layer.parents, multiple=layer.multiple) for _, v in pairs]
    return Answers(units, to_targets(verdicts, layer.active))


def as_sample(answers: LayerAnswers, layer: LayerLabels) -> ReferenceSample:
    return ReferenceSample(as_answers(answers.scored, layer), np.array(answers.weights))


def taught(answers: LayerAnswers, layer: LayerLabels) -> Answers:
    """What the model learns from: the final labels, unless the lead chose otherwise."""
    final = as_answers(answers.final, layer)
    if not answers.teachers:
        return final
    people = set(answers.teachers.values())
    own = {who: as_answers(answers.own.get(who, []), layer) for who in people}
    if len(people) == 1 and answers.teachers.keys() == set(layer.active):
        return own[people.pop()]
    columns = {layer.active.index(label): who for label, who in answers.teachers.items()}
    mixed = hybrid(final, own, columns, layer.tree)
    return mixed.only((mixed.targets != NOT_ASKED).any(axis=1))
