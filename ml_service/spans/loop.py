"""One iteration for a span layer: retrain, score the model, and choose what to ask next."""

from dataclasses import dataclass

import numpy as np

from ml_service.data import Corpus, Indices
from ml_service.embeddings import Encoder
from ml_service.evaluation import MIN_UNITS
from ml_service.features import Features
from ml_service.prefill import MIN_RECALL
from ml_service.selection import STRATEGIES
from ml_service.spans.data import FoundSpan, SpanAnswers, SpanReference
from ml_service.spans.evaluation import SpanBasis, SpanEvaluation, evaluate_spans
from ml_service.spans.learner import train_and_hold_out
from ml_service.spans.model import SpanModel
from ml_service.spans.selection import select_for_spans

MIN_EXACT_PRECISION = 0.5
"""For the low end of the interval. It is less than labels need, because a span with one wrong
edge counts as wrong, yet shows where to look."""


@dataclass(frozen=True)
class SpanPlan:
    picks: Indices
    """Corpus rows, best first."""
    found: list[list[FoundSpan]]
    """For each pick."""
    prefill: bool
    """Whether the model's spans are good enough to be shown already marked."""
    evaluation: SpanEvaluation
    model: SpanModel


def plan_span_iteration(
    *,
    corpus: Corpus,
    features: Features,
    labels: tuple[str, ...],
    answers: SpanAnswers,
    reference: SpanReference | None,
    pool: Indices,
    size: int,
    strategy: str = "auto",
    encoder: Encoder | None,
    seed: int,
) -> SpanPlan:
    """`answers` may include the units of the reference sample."""
    if strategy not in STRATEGIES:
        raise ValueError(f"The strategy {strategy!r} is not one of {', '.join(STRATEGIES)}.")
    if reference is not None and len(np.unique(reference.answers.units)) < MIN_UNITS:
        reference = None
    if reference is not None:
        answers = answers.rows(np.flatnonzero(~np.isin(answers.units, reference.answers.units)))
    model, held_out = train_and_hold_out(corpus, labels, answers, encoder, seed)

    def predict(units: Indices) -> list[list[FoundSpan]]:
        return model.predict([corpus.texts[unit] for unit in units])

    basis: SpanBasis
    if reference is None:
        sample = SpanReference(held_out.answers, np.ones(len(held_out.answers.units)))
        basis, scored = "cross-validation", held_out.found()
    else:
        sample, basis, scored = reference, "reference", predict(reference.answers.units)
    evaluation = evaluate_spans(sample, scored, len(labels), corpus.documents, basis, seed)

    picks = select_for_spans(
        corpus=corpus,
        features=features,
        model=model,
        answered=answers.units,
        pool=pool,
        size=size,
        strategy=strategy,
        seed=seed,
    )
    return SpanPlan(picks, predict(picks), _helps(evaluation), evaluation, model)


def _helps(evaluation: SpanEvaluation) -> bool:
    """In the DALPHI study, pre-annotations helped at a recall of 0.5 and not at 0.1."""
    precision, recall = evaluation.precision.low or 0, evaluation.recall.value or 0
    return precision >= MIN_EXACT_PRECISION and recall >= MIN_RECALL
