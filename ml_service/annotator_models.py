"""One model for each annotator, tested on everyone's answers (Chen and Suominen, 2021).

A label that each model predicts well for its own annotator, and less well for another, is one that
people apply consistently but differently.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np

from ml_service import resampling
from ml_service.crossfit import out_of_fold
from ml_service.data import (
    NO,
    NOT_ASKED,
    YES,
    Answers,
    Estimate,
    Floats,
    Indices,
    LabelTree,
    Mask,
    Targets,
)
from ml_service.drops import standing
from ml_service.evaluation import MIN_CASES, ReferenceSample, evaluate
from ml_service.explanation import label_words
from ml_service.features import Features
from ml_service.folds import folds_by_document, groups_of
from ml_service.hierarchy import Hierarchy
from ml_service.learner import train
from ml_service.model import Model
from ml_service.resampling import Replicates
from ml_service.teachers import hybrid

FEWEST_ANSWERS = 50
ENOUGH_SHARED = 200
"""With so many units that two or more answered, models are tested on those alone, so that a drop
cannot come from one person having had harder units."""
FOLDS = 3
_TOO_FEW = f"Needs {MIN_CASES} tested units with this label and {MIN_CASES} without."
_TOO_FEW_COMMON = f"Needs {MIN_CASES} common units with this label and {MIN_CASES} without."

Why = Literal["best", "read_differently", "too_few"]


@dataclass(frozen=True)
class Cell:
    model: int
    answers: int
    """Two annotators: whose model it is, and on whose answers it is tested."""
    auc: Estimate
    drop: Estimate | None
    """From the model's AUC on its own annotator's answers. None for those."""


@dataclass(frozen=True)
class Choice:
    teacher: int | None
    """None for the final labels."""
    why: Why
    own: float | None = None
    others: float | None = None
    """The teacher's model's AUC on their own answers, and its mean on the others'."""


@dataclass(frozen=True)
class Trial:
    """A way of training, scored on final labels that played no part in training or choosing."""

    teaching: Literal["final", "hybrid", "annotator"]
    annotator: int | None
    auc: Estimate
    f1: Estimate


@dataclass(frozen=True)
class Comparison:
    shared: bool
    """The models were tested only on units that several annotators answered."""
    tested: int
    cells: list[list[Cell]]
    """For each label."""
    words: dict[int, list[list[str]]]
    choices: dict[int, Choice]
    """For each finest label."""
    chosen_on: int
    trials: list[Trial]


def compare_annotators(
    *,
    features: Features,
    tree: LabelTree,
    own: Mapping[int, Answers],
    final: Answers,
    reserved: Mask,
    limit: float,
    recipe: str = "default",
    seed: int = 0,
    progress: Callable[[float], None] = lambda _: None,
) -> Comparison:
    """`own` has at least two annotators' answers, all to units of `final`.

    The `reserved` units of the corpus give the project's reported scores, so no choice rests on
    them. `limit` is the largest drop at which a label is still learned from one annotator.
    """
    learn = partial(train, features, tree, seed=seed, recipe=recipe)
    documents = features.documents
    fold_of = folds_by_document(final.units, documents, FOLDS, seed)
    table = partial(_table, learn, features, seed=seed)
    shared, tested, cells = table(own, fold_of, lambda done: progress(0.5 * done))

    # A small project's reserve is empty, so a third of the documents is always kept back.
    to_choose = (fold_of > 0) & ~reserved
    some = {who: answers.only(to_choose[answers.units]) for who, answers in own.items()}
    _, chosen_on, tried = table(some, fold_of, lambda done: progress(0.5 + 0.25 * done))
    choices = {int(j): _choice(tried[j], limit) for j in Hierarchy(tree).finest}

    known, test = final.only(to_choose[final.units]), final.only(~to_choose[final.units])
    teachers = {j: each.teacher for j, each in choices.items() if each.teacher is not None}
    ways: list[tuple[Literal["final", "hybrid", "annotator"], int | None, Answers]] = [
        ("final", None, known),
        ("hybrid", None, hybrid(known, some, teachers, tree)),
    ]
    ways += [("annotator", who, answers) for who, answers in some.items()]
    trials, words, sample = [], {}, ReferenceSample.evenly_weighted(test)
    for done, (teaching, who, answers) in enumerate(ways):
        progress(0.75 + 0.25 * done / len(ways))
        model = learn(answers)
        scores = model.probabilities(features, test.units)
        found = evaluate(model, sample, scores, documents, "test split", seed)
        trials.append(Trial(teaching, who, found.auc, found.f1))
        if who is not None:
            words[who] = label_words(model, features, answers)
    return Comparison(shared, tested, cells, words, choices, chosen_on, trials)


def _table(
    learn: Callable[[Answers], Model],
    features: Features,
    own: Mapping[int, Answers],
    fold_of: Indices,
    progress: Callable[[float], None],
    *,
    seed: int,
) -> tuple[bool, int, list[list[Cell]]]:
    rows, answerers = np.unique(np.concatenate([a.units for a in own.values()]), return_counts=True)
    if shared := int((answerers > 1).sum()) >= ENOUGH_SHARED:
        rows = rows[answerers > 1]
    labels = next(iter(own.values())).targets.shape[1]
    if not len(rows):
        return False, 0, [[] for _ in range(labels)]

    scores, said = {}, {}
    for done, (who, answers) in enumerate(own.items()):

        def report(share: float, done: int = done) -> None:
            progress((done + share) / len(own))

        scores[who] = out_of_fold(learn, features, answers, fold_of, rows, report)
        tested = answers.only(np.isin(answers.units, rows))
        said[who] = np.full((len(rows), labels), NOT_ASKED, dtype=np.int8)
        said[who][np.searchsorted(rows, tested.units)] = tested.targets
    groups = groups_of(rows, features.documents)
    weights = resampling.resampled_weights(np.ones(len(rows)), groups, seed)
    answered = {who: np.isin(rows, answers.units) for who, answers in own.items()}
    common = {(a, b): answered[a] & answered[b] for a in own for b in own} if shared else {}
    cells = [
        [cell for who in own for cell in _row(who, scores[who][:, j], said, j, weights, common)]
        for j in range(labels)
    ]
    return shared, len(rows), cells


def _row(
    model: int,
    scores: Floats,
    said: Mapping[int, Targets],
    label: int,
    weights: Floats,
    common: Mapping[tuple[int, int], Mask],
) -> list[Cell]:
    """Every AUC uses the same resamples of documents, which makes their differences paired. A drop
    is measured on the two annotators' `common` units, where those are given."""

    def auc(who: int, among: Mask | bool = True) -> tuple[Replicates | None, int, int]:
        yes, no = ((said[who][:, label] == each) & among for each in (YES, NO))
        yeses, noes = int(yes.sum()), int(no.sum())
        enough = min(yeses, noes) >= MIN_CASES
        return (resampling.auc(scores, yes, no, weights) if enough else None), yeses, noes

    def cell(who: int) -> Cell:
        found, yeses, noes = auc(who)
        estimate = Estimate(None, n=yeses + noes, reason=_TOO_FEW)
        if found is not None:
            trials = resampling.auc_trials(found[0], yeses, noes)
            estimate = resampling.estimate(found, yeses + noes, trials)
        return Cell(model, who, estimate, None if who == model else drop(who))

    def drop(who: int) -> Estimate:
        among = common.get((model, who), True)
        (own, *_), (other, yeses, noes) = auc(model, among), auc(who, among)
        if own is None or other is None:
            return Estimate(None, n=yeses + noes, reason=_TOO_FEW_COMMON if common else _TOO_FEW)
        drops = (own - other).astype(np.float64)
        value, (low, high) = float(drops[0]), np.nanpercentile(drops, [2.5, 97.5]).tolist()
        return Estimate(value, min(low, value), max(high, value), yeses + noes)

    return [cell(who) for who in said]


def _choice(cells: list[Cell], limit: float) -> Choice:
    """The model that does well on its own annotator and drops least: the highest AUC less drop."""
    # These are fewer units than those of the table, so a drop need not be certain here.
    if any(cell.drop and standing(cell.drop, limit) in ("flagged", "unsure") for cell in cells):
        return Choice(None, "read_differently")
    found = []
    for model in dict.fromkeys(cell.model for cell in cells):
        aucs = {
            c.answers: c.auc.value for c in cells if c.model == model and c.auc.value is not None
        }
        if (own := aucs.pop(model, None)) is not None and aucs:
            others = float(np.mean(list(aucs.values())))
            found.append((min(own, others), Choice(model, "best", own, others)))
    return max(found, key=lambda pair: pair[0])[1] if found else Choice(None, "too_few")
