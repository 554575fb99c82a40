"""The newest model's scores, and whose labels it learned from."""

from collections.abc import Iterator
from typing import Any

from annotation_app.codebook import LayerLabels
from annotation_app.layers import form_of
from annotation_app.models import Iteration, JobKind, JobState, Recipe, Teaching
from annotation_app.queries.jobs import latest_job
from annotation_app.queries.model import model_of
from annotation_app.queries.teachers import teaching_record
from annotation_app.report.content import Cell, Claim, Column, Gap, Part, Table
from annotation_app.report.source import Source, has_steps
from annotation_app.report.wording import counted, day, listed, stated
from ml_service.data import Estimate

Row = dict[str, Any]

_SCORES = {"auc": "AUC", "precision": "Precision", "recall": "Recall", "f1": "F1"}
_BASES = {
    "reference": "on {} of the reference sample, which it was not trained on",
    "cross-validation": "in cross-validation on {}, not on a random sample of the corpus",
    "test split": "on a test split of {}, not on a random sample of the corpus",
}


def model(source: Source) -> Iterator[Part]:
    project, index = source.project, source.index
    latest = project.iterations.defer("spares", "scores").order_by("number").last()
    scores = model_of(project, source.view.visit.annotator)["layers"]
    scored = {each["id"]: each for each in scores if each["basis"] != "none"}
    if latest is None or not scored:
        message = "No model has been trained on enough answers to be scored."
        yield Gap("missing", message, "model")
        return
    yield (
        f"These are the scores of training run {latest.number}, of {day(latest.created_at)}, when "
        f"{counted(latest.answered_units, 'unit')} had labels. Intervals come from a bootstrap by "
        "document, and are at least as wide as those of Wilson (1927)."
    )
    if since := int((index.complete & (index.answers["id"] > latest.last_annotation)).sum()):
        yield Gap("outdated", f"The model has not learned the last {counted(since, 'answer')}.", "")
    for layer in source.layers:
        if layer.id in scored:
            yield from _layer(source, layer, scored[layer.id], latest)
        else:
            yield Gap("missing", f"The model has no scores{source.about(layer)}.", "model")


def learner(recipe: str, *, embedded: bool) -> str:
    if recipe == Recipe.CLASSIC:
        return "linear SVMs on TF-IDF features; Chen and Suominen, 2021"
    features = ["word and character n-grams", "context", "position"]
    return f"calibrated linear SVMs on {listed(features + ['sentence embeddings'] * embedded)}"


def teachers(source: Source, record: Row) -> str:
    """From a `teaching_record`."""
    names = sorted({source.names.called(name or "") for name in record["teachers"].values()})
    if record["teaching"] == Teaching.FINAL:
        return "the final labels"
    if record["teaching"] == Teaching.ANNOTATOR:
        return f"the answers of {listed(names)}"
    return (
        f"one annotator’s answers for each of {counted(len(record['teachers']), 'label')} "
        f"({listed(names)}) and the final labels for any others"
    )


def _layer(source: Source, layer: LayerLabels, scores: Row, latest: Iteration) -> Iterator[Part]:
    of_spans, about = form_of(layer) == "spans", source.about(layer)
    record: Row = {"teaching": Teaching.FINAL, "teachers": {}}
    taught = " was trained on the final labels"
    if layer is source.view.codebook.main:
        record = teaching_record(source.project, layer)
        job = latest_job(source.project, JobKind.ITERATION)
        # An iteration does not record its teachers, and a change of them is followed by a new one.
        current = job is None or job.state == JobState.DONE
        verb = "was trained on" if current else "is set to learn from"
        taught = f" {verb} {teachers(source, record)}"
    kind = "span tagger" if of_spans else "classifier"
    how = "" if of_spans else f" ({learner(latest.recipe, embedded=latest.embedded)})"
    means = {"precision": "Precision", "recall": "Recall", "f1": "F1"}
    if not of_spans:
        means = {"auc": "Mean AUC", "f1": "Mean F1", "accuracy": "Top label right"}
    overall = {name: Estimate(**scores[name]) for name in means}
    basis = _BASES[scores["basis"]].format(counted(overall["f1"].n, "unit"))
    text = f"A {kind}{about}{how}{taught}. It was scored {basis}"
    yield f"{text}."
    if of_spans:
        note = "A span counts as found only with the same offsets and label."
        result = f"F1 for exact spans was {stated(overall['f1'])}"
    else:
        finest = "finest labels" if has_steps(layer) else "labels"
        note = f"Means are over the {finest} that occur in the scored units."
        result = (
            f"over the {finest} that occurred there, mean AUC was {stated(overall['auc'])} and "
            f"mean F1 {stated(overall['f1'])}"
        )
    if overall["f1"].value is not None:
        yield Claim(f"{text}: {result}.")
    if scores["basis"] == "reference":
        note += " A unit that is still disputed is scored against each annotator, and averaged."
    columns = [Column(title, "decimal") for title in means.values()]
    yield Table("Model", f"The model’s scores{about}", columns, [list(overall.values())], note)

    names = [name for name in _SCORES if not (of_spans and name == "auc")]
    rows: list[list[Cell]] = [
        [layer.paths[label["id"]], *(_estimate(label[name]) for name in names)]
        for label in scores["labels"]
    ]
    columns = [Column("Label"), *(Column(_SCORES[name], "decimal") for name in names)]
    yield Table("Model by label", f"The model’s scores by label{about}", columns, rows)
    if record["teaching"] == Teaching.HYBRID:
        yield Table(
            "Teachers",
            "Whose answers each label is learned from",
            [Column("Label"), Column("Annotator")],
            [[path, source.names.called(name or "")] for path, name in record["teachers"].items()],
            "The hybrid of Chen and Suominen (2021), with any choices that the lead made.",
        )


def _estimate(stored: Row | Estimate) -> Estimate:
    return stored if isinstance(stored, Estimate) else Estimate(**stored)
