"""Learns a spans layer."""

from dataclasses import asdict

import numpy as np

from annotation_app.layers.kind import Value
from annotation_app.layers.spans import MarkedSpans
from annotation_app.learning.lesson import Learned, Lesson
from ml_service.data import Indices
from ml_service.spans import SpanAnswers, SpanReference, plan_span_iteration


def learn_spans(lesson: Lesson) -> Learned:
    """The learner counts from the start of a unit, and answers from the start of its document."""
    layer, corpus, embedded = lesson.layer, lesson.corpus, lesson.features.embedded
    columns = {label: column for column, label in enumerate(layer.active)}

    def as_answers(pairs: list[tuple[int, MarkedSpans]]) -> SpanAnswers:
        spans = [
            frozenset(
                (start - int(corpus.starts[row]), end - int(corpus.starts[row]), columns[label])
                for start, end, label in marked.spans
                if label in columns
            )
            for row, marked in pairs
        ]
        unknown = [frozenset(columns[u] for u in m.unknown if u in columns) for _, m in pairs]
        return SpanAnswers(np.array([row for row, _ in pairs], dtype=np.int64), spans, unknown)

    plan = plan_span_iteration(
        corpus=corpus.corpus,
        features=lesson.features,
        labels=tuple(layer.paths[label] for label in layer.active),
        answers=as_answers(lesson.answers.final),
        reference=SpanReference(
            as_answers(lesson.answers.scored), np.array(lesson.answers.weights)
        ),
        pool=lesson.pool,
        size=lesson.size,
        strategy=lesson.strategy,
        encoder=embedded.encoder if embedded else None,
        seed=lesson.seed,
    )
    scores = asdict(plan.evaluation)
    scores["labels"] = dict(zip(layer.active, scores["labels"], strict=True))

    def suggest(picks: Indices) -> list[Value | None]:
        found = (
            plan.found
            if lesson.size
            else plan.model.predict([corpus.corpus.texts[r] for r in picks])
        )
        values: list[Value | None] = []
        for offset, spans in zip(corpus.starts[picks].tolist(), found, strict=True):
            candidates = [
                {
                    "start": offset + span.start,
                    "end": offset + span.end,
                    "label": layer.active[span.label],
                    "score": round(span.confidence, 4),
                }
                for span in spans
            ]
            values.append({"spans": candidates if plan.prefill else [], "candidates": candidates})
        return values

    return Learned(plan.picks, suggest, scores)
