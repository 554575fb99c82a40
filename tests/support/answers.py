"""Reports on answers that are written out: (unit, annotator, labels), and what was not asked."""

import numpy as np

from ml_service.agreement.labels import Codes
from ml_service.agreement.pairs import Ratings
from ml_service.agreement.report import Report
from ml_service.answers import read_answer
from ml_service.data import LabelTree, to_targets


def tree_of(names):
    moves = [names.index(name.split("/")[0]) if "/" in name else None for name in names]
    return LabelTree(tuple(names), tuple(moves), True)


def ratings_of(answers, size=1, weights=None):
    units, people = np.array([answer[:2] for answer in answers], np.int64).reshape(-1, 2).T
    return Ratings(units, people, units // size, None if weights is None else weights[units])


def report_on(answers, names, level="nominal", **options):
    names = list(names)
    tree = tree_of(names)
    parents = dict(enumerate(tree.parents))
    verdicts = [
        read_answer([*map(names.index, labels)], [*map(names.index, *unasked or [()])], parents)
        for _, _, labels, *unasked in answers
    ]
    codes = Codes(to_targets(verdicts, range(len(names))), np.arange(len(answers)), tree)
    return Report(ratings_of(answers, **options), codes, level)


def random_answers(seed, names, *, people=3, units=60, missing=0.0, several=False):
    """Each person has favourites of their own, so that Cohen's kappa differs from Fleiss'."""
    rng, names = np.random.default_rng(seed), list(names)
    tastes = rng.dirichlet([3] * len(names), people)

    def draw(person):
        count = rng.integers(0, 4) if several else 1
        return frozenset(names[i] for i in rng.choice(len(names), count, p=tastes[person]))

    return [
        (unit, person, truth if rng.random() < 0.6 else draw(person))
        for unit in range(units)
        for truth in [draw(0)]
        for person in range(people)
        if rng.random() >= missing
    ]
