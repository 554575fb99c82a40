"""`movestep train`, which needs no server, project or database."""

import json
import random
from argparse import Namespace
from dataclasses import replace

from annotation_app.cli.embedding import chosen_encoder, features_of
from annotation_app.cli.reading import records_of_file
from annotation_app.cli.terminal import counted, say
from annotation_app.errors import Refusal
from annotation_app.formats import Split
from annotation_app.intake import Intake, gather
from annotation_app.labelled_file import LabelledCorpus, labelled_corpus
from ml_service import model, spans
from ml_service.data import YES, Estimate
from ml_service.learner import train_and_test
from ml_service.loop import evaluate_training
from ml_service.storage import METHOD_FILE, MODEL_FILE, THRESHOLDS_FILE

UNANSWERED_UNITS = 10_000
"""Enough for the corpus's statistics. Embedding all the rest would take minutes and add nothing."""


def train(options: Namespace) -> None:
    intake = _thinned(gather(records_of_file(options), options.split), options.split)
    data = labelled_corpus(intake, options.split)
    if not (data.answers.targets == YES).any() and not any(data.spans.spans):
        raise Refusal(f"{_why_no_labels(intake, data)}, so there is nothing to learn.")
    options.out.mkdir(parents=True, exist_ok=True)
    encoder = chosen_encoder(options)
    learned: list[model.Model | spans.SpanModel] = []
    if data.tree.names:
        features = features_of(data.corpus, encoder)
        training = train_and_test(features, data.tree, data.answers, recipe=options.recipe)
        learned.append(training.model)
        scores = evaluate_training(training, features)
        labels, answers = len(data.tree.names), len(data.answers.units)
        say(f"Learned {counted(labels, 'label')} from {counted(answers, 'answered unit')}.")
        if scores.basis == "none":
            say(f"Its scores are undefined. {scores.f1.reason}")
        else:
            say(f"By {scores.basis}: AUC {_figure(scores.auc)}, F1 {_figure(scores.f1)}.")
    if data.span_labels:
        learned.append(
            spans.train_spans(data.corpus, data.span_labels, data.spans, encoder=encoder)
        )
        marked = sum(map(len, data.spans.spans))
        say(f"Learned from {counted(marked, 'span')} in {counted(len(data.spans.units), 'unit')}.")

    # An earlier model's part must not be read as this one's.
    for name in (MODEL_FILE, THRESHOLDS_FILE, spans.FILE, METHOD_FILE):
        (options.out / name).unlink(missing_ok=True)
    for part in learned:
        part.save(options.out)
        if isinstance(part, model.Model):
            (options.out / METHOD_FILE).write_text(json.dumps(part.settings, indent=2))
    say(f"The model is in {options.out}.")


def _why_no_labels(intake: Intake, data: LabelledCorpus) -> str:
    if data.tree.names or data.span_labels:
        return "The annotators agree on no label and no span"
    if any(document.suggested for document in intake.documents):
        return "The file's labels are suggestions or a model's output, not answers"
    if intake.layers:
        return "The file has no label and no span outside its further layers, which are ignored"
    return "No unit of the file has a label or a span"


def _thinned(intake: Intake, split: Split) -> Intake:
    """Every document that has an answer, and a random sample of the others."""
    others = [document for document in intake.documents if not document.answers]
    random.Random(0).shuffle(others)
    kept, units = set(), 0
    while others and units < UNANSWERED_UNITS:
        document = others.pop()
        kept.add(document.name)
        units += len(document.units(split))
    return replace(intake, documents=[d for d in intake.documents if d.answers or d.name in kept])


def _figure(estimate: Estimate) -> str:
    if estimate.value is None:
        return f"undefined ({estimate.reason})"
    return f"{estimate.value:.2f} ({estimate.low:.2f} to {estimate.high:.2f}, n = {estimate.n:,})"
