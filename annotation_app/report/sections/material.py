"""The corpus and the codebook."""

from collections.abc import Iterator

from annotation_app.codebook import LayerLabels
from annotation_app.layers import form_of
from annotation_app.models import DocumentSample
from annotation_app.queries.guidelines import versions_of
from annotation_app.report.content import Cell, Claim, Column, Gap, Part, Table
from annotation_app.report.source import Source, has_steps
from annotation_app.report.wording import counted, day, listed, sentence

_NOTES = {"definition": "Definition", "examples": "Examples", "edge_cases": "Edge cases"}


def corpus(source: Source) -> Iterator[Part]:
    units = source.index.units
    if not len(units):
        yield Gap("missing", "No documents have been imported.", "documents")
        return
    documents, words = len(units.document_ids), int(units.words.sum())
    yield Claim(
        f"The corpus comprised {counted(len(units), 'unit')} ({counted(words, 'word')}) in "
        f"{counted(documents, 'document')}."
    )
    sizes = [documents, len(units), words, len(units.metadata)]
    titles = ("Documents", "Units", "Words in the units", "Metadata fields")
    yield Table("Corpus", "The corpus", [Column(title, "count") for title in titles], [sizes])
    if samples := list(source.project.samples.order_by("id")):
        yield from _samples(source, samples)


def _samples(source: Source, samples: list[DocumentSample]) -> Iterator[Part]:
    rows: list[list[Cell]] = []
    strata: list[list[Cell]] = []
    for sample in samples:
        name, drawn = source.names.masked(sample.name), sum(s["drawn"] for s in sample.strata)
        in_use = sample.id == source.project.sample_id
        rows.append(
            [name, _design(sample), day(sample.created_at), drawn, "yes" if in_use else "no"]
        )
        if in_use:
            yield Claim(
                f"At the time of writing, batches came from {counted(drawn, 'document')} "
                f"({_design(sample)})."
            )
        if sample.field:
            values = source.names.in_field([each["value"] or "(none)" for each in sample.strata])
            strata += [
                [name, value, each["documents"], each["drawn"]]
                for value, each in zip(values, sample.strata, strict=True)
            ]
    columns = [*map(Column, ("Sample", "Design", "Drawn on")), Column("Documents", "count")]
    yield Table("Samples", "Samples of documents", [*columns, Column("In use")], rows)
    if strata:
        counts = [Column("Documents", "count"), Column("Drawn", "count")]
        columns = [Column("Sample"), Column("Stratum"), *counts]
        yield Table("Strata", "The samples’ strata", columns, strata)


def _design(sample: DocumentSample) -> str:
    if not sample.field:
        return "a simple random sample"
    shares = "equal" if sample.equal else "proportional"
    return f"a random sample in {shares} strata of “{sample.field}”"


def codebook(source: Source) -> Iterator[Part]:
    if not source.layers:
        yield Gap("missing", "No labels have been defined.", "labels")
        return
    several = len(source.layers) > 1
    shapes = [f"“{x.name}” with {_shape(x)}" if several else _shape(x) for x in source.layers]
    layers = f"{len(shapes)} layers: " if several else ""
    yield Claim(f"The codebook had {layers}{listed(shapes)}.")

    if guideline := versions_of(source.project).first():
        yield (
            f"The guidelines are at version {guideline.version}, of {day(guideline.created_at)}. "
            "Earlier answers may have been given under earlier guidelines and labels."
        )
    else:
        yield Gap("missing", "No guidelines have been written.", "guidelines")
    labels = [layer.labels[label] for layer in source.layers for label in layer.active]
    if bare := sum(not label.definition for label in labels):
        message = f"There is no definition for {bare:,} of {counted(len(labels), 'label')}."
        yield Gap("missing", message, "labels")
    for layer in source.layers:
        yield _definitions(source, layer)


def _shape(layer: LayerLabels) -> str:
    count, form = len(layer.active), form_of(layer)
    if form == "scale":
        return f"a scale of {counted(count, 'point')}"
    moves = sum(layer.parents[label] is None for label in layer.active)
    labels = counted(count, "label")
    if has_steps(layer):
        labels = f"{counted(moves, 'move')} and {counted(count - moves, 'step')}"
    if form == "spans":
        return f"{labels} for marking spans"
    return f"{labels} ({'several allowed' if layer.multiple else 'at most one'} per unit)"


def _definitions(source: Source, layer: LayerLabels) -> Table:
    labels = [layer.labels[label] for label in layer.active]
    written = [note for note in _NOTES if any(getattr(label, note) for label in labels)]
    return Table(
        "Codebook",
        f"The labels in use{source.about(layer)}",
        [Column("Label"), *(Column(_NOTES[note]) for note in written)],
        [[layer.paths[x.id], *(getattr(x, note) for note in written)] for x in labels],
        sentence(_shape(layer)) + (" A step implies its move." if has_steps(layer) else ""),
    )
