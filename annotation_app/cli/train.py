"""`movestep train`, which needs no server, project or database."""

import random
import sys
from argparse import Namespace

from annotation_app.cli.embedding import chosen_encoder, features_of
from annotation_app.cli.reading import records_of_file
from annotation_app.errors import Refusal
from annotation_app.formats import Split
from annotation_app.intake import Intake, gather
from annotation_app.labelled_file import labelled_corpus
from ml_service import model, spans
from ml_service.data import Estimate
from ml_service.learner import train_and_test
from ml_service.loop import evaluate_training

UNANSWERED_UNITS = 10_000
"""Enough for the corpus's statistics. Embedding all the rest would take minutes and add nothing."""


def train(options: Namespace) -> None:
    intake = _thinned(gather(records_of_file(options), options.split), options.split)
    data = labelled_corpus(intake, options.split)
    if not data.tree.names and not data.span_labels:
        raise Refusal("No unit of the file has a label or a span, so there is nothing to learn.")
    options.out.mkdir(parents=True, exist_ok=True)
    encoder = chosen_encoder(options)
    learned: list[model.Model | spans.SpanModel] = []
    if data.tree.names:
        features = features_of(data.corpus, encoder)
        training = train_and_test(features, data.tree, data.answers, recipe=options.recipe)
        learned.append(training.model)
        scores = evaluate_training(training, features)
        _say(f"Learned {len(data.tree.names):,} labels from {len(data.answers.units):,} answers.")
        if scores.basis != "none":
            _say(f"By {scores.basis}: AUC {_figure(scores.auc)}, F1 {_figure(scores.f1)}.")
    if data.span_labels:
        learned.append(
            spans.train_spans(data.corpus, data.span_labels, data.spans, encoder=encoder)
        )
        marked = sum(map(len, data.spans.spans))
        _say(f"Learned from {marked:,} spans in {len(data.spans.units):,} answers.")

    # An earlier model's part must not be read as this one's.
    for name in (model.FILE, spans.FILE):
        (options.out / name).unlink(missing_ok=True)
    for part in learned:
        part.save(options.out)
    _say(f"The model is in {options.out}.")


def _thinned(intake: Intake, split: Split) -> Intake:
    """Every document that has an answer, and a random sample of the others."""
    others = [document for document in intake.documents if not document.answers]
    random.Random(0).shuffle(others)
    kept, units = set(), 0
    while others and units < UNANSWERED_UNITS:
        document = others.pop()
        kept.add(document.name)
        units += len(document.units(split))
    return Intake([d for d in intake.documents if d.answers or d.name in kept], intake.blank)


def _figure(estimate: Estimate) -> str:
    if estimate.value is None:
        return f"undefined ({estimate.reason})"
    return f"{estimate.value:.2f} ({estimate.low:.2f} to {estimate.high:.2f}, n = {estimate.n:,})"


def _say(message: str) -> None:
    print(message, file=sys.stderr)
