"""Learns to mark spans inside units. docs/span-learner.md describes the method."""

from ml_service.answers import Marked
from ml_service.spans.data import FoundSpan, SpanAnswers, SpanReference
from ml_service.spans.evaluation import SpanEvaluation, SpanScores
from ml_service.spans.learner import train_spans
from ml_service.spans.loop import SpanPlan, plan_span_iteration
from ml_service.spans.model import FILE, SpanModel

__all__ = [
    "FILE",
    "FoundSpan",
    "Marked",
    "SpanAnswers",
    "SpanEvaluation",
    "SpanModel",
    "SpanPlan",
    "SpanReference",
    "SpanScores",
    "plan_span_iteration",
    "train_spans",
]
