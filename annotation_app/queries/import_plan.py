"""What an import's files hold, and how their labels fit the project's. Used before any write."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal

from annotation_app.codebook import Codebook, LayerLabels
from annotation_app.errors import Refusal
from annotation_app.formats import (
    Columns,
    ColumnsNeeded,
    Reading,
    ReadOptions,
    Record,
    Split,
    read_file,
)
from annotation_app.formats.decoding import Samples, is_guess
from annotation_app.formats.label_paths import join_path, name_key, split_path
from annotation_app.intake import FileAnswer, FileDocument, Intake, gather
from annotation_app.models import Import
from annotation_app.queries.codebook import codebook_of
from annotation_app.queries.corpus import documents_of
from annotation_app.queries.import_overlap import GivenAnswers, known_documents, returned_to_units

PREVIEW_RECORDS = 20_000
PREVIEW_DOCUMENTS = 5
PREVIEW_UNITS = 40
PREVIEW_CHARS = 600

Name = tuple[str, str | None]
"""A move, and a step under it or None."""


@dataclass(frozen=True)
class ImportOptions:
    split: Split = "sentences"
    labels_as: Literal["annotations", "suggestions"] = "annotations"
    annotator: str = "imported"
    """Whose work the answers are, where the file names nobody."""
    encoding: str | None = None
    columns: dict[str, Any] | None = None


@dataclass
class LabelMatch:
    """The label paths that a file uses for one kind of layer."""

    known: dict[str, int] = field(default_factory=dict)
    new: dict[str, Name] = field(default_factory=dict)
    added: list[Name] = field(default_factory=list)
    """The labels that the new paths call for: each once, and a new step's new move too."""

    def __bool__(self) -> bool:
        return bool(self.known or self.new)

    def new_paths(self) -> list[str]:
        return [join_path(*name) for name in self.added]


def readings_of(source: Import) -> Iterator[Reading]:
    options = ImportOptions(**source.options)
    layer = codebook_of(source.project).main
    names = [*layer.paths.values(), *(label.name for label in layer.labels.values())]
    columns = Columns(**options.columns) if options.columns else None
    how = ReadOptions(options.encoding, columns, frozenset(map(name_key, names)))
    for name, content in source.files.order_by("id").values_list("name", "content").iterator(1):
        yield read_file(name, bytes(content), how)


def match_labels(answers: list[FileAnswer], codebook: Codebook) -> dict[str, LabelMatch]:
    """By layer kind, for the layers that the file answers."""
    labels = [path for answer in answers for path in answer.labels]
    spans = [span.label for answer in answers for span in answer.spans]
    matches = {"labels": match_paths(labels, codebook.main)}
    if spans:
        matches["spans"] = match_paths(spans, codebook.of_kind("spans"))
        if not labels:
            # Such a file marks its units as answered with an empty list, and means only spans.
            del matches["labels"]
    return matches


def match_paths(paths: list[str], layer: LayerLabels) -> LabelMatch:
    """Letter case and spacing do not matter, and a step may go without its move if it is unique."""
    by_name: dict[Name, int] = {}
    steps: dict[str, list[int]] = {}
    for label in layer.labels.values():
        if label.parent_id is None:
            by_name[name_key(label.name), None] = label.id
        else:
            move = layer.labels[label.parent_id]
            by_name[name_key(move.name), name_key(label.name)] = label.id
            steps.setdefault(name_key(label.name), []).append(label.id)

    match = LabelMatch()
    spellings: dict[Name, Name] = {}
    for path in dict.fromkeys(paths):
        move_name, step = split_path(path)
        key = (name_key(move_name), step and name_key(step))
        found = by_name.get(key) or by_name.get((name_key(path), None))
        candidates = [found] if found else steps.get(name_key(path), [])
        if len(candidates) > 1:
            raise Refusal(
                f"The label “{path}” could be {' or '.join(layer.named(candidates))}. "
                "Write it as Move/Step."
            )
        if candidates:
            match.known[path] = candidates[0]
        else:
            if (key[0], None) not in by_name:
                spellings.setdefault((key[0], None), (move_name, None))
            match.new[path] = spellings.setdefault(key, (move_name, step))
    match.added = list(spellings.values())
    return match


def needs_multiple(answers: list[FileAnswer]) -> bool:
    """Whether a unit has several labels, not counting a move beside its own step."""
    for answer in answers:
        if len(answer.labels) > 1:
            names = {tuple(name_key(n or "") for n in split_path(path)) for path in answer.labels}
            if len(names - {(move, "") for move, step in names if step}) > 1:
                return True
    return False


def preview_of(source: Import) -> dict[str, Any]:
    """How the start of the files is read. A fault is part of the result, for the user to mend."""
    options = ImportOptions(**source.options)
    preview: dict[str, Any] = {"error": None, "header": [], "columns": None, "contents": None}
    samples = Samples()
    preview |= {"formats": [], "encodings": [], "encoding_samples": samples.excerpts}

    def records() -> Iterator[Record]:
        for reading in readings_of(source):
            for key, value in (("formats", reading.format), ("encodings", reading.encoding)):
                if value not in preview[key]:
                    preview[key].append(value)
            if reading.header and not preview["header"]:
                preview.update(header=reading.header, columns=reading.columns)
            for record in reading.records:
                if is_guess(reading.encoding):
                    for text in _strings_in(record):
                        samples.look_at(text)
                yield record

    try:
        stream = records()
        first = returned_to_units(islice(stream, PREVIEW_RECORDS), source.project)
        intake = gather(first, options.split)
        require_text(intake)
        preview["contents"] = _contents(source, options, intake, next(stream, None) is not None)
    except Refusal as refusal:
        preview["error"] = str(refusal)
        if isinstance(refusal, ColumnsNeeded):
            preview["header"] = refusal.header
    return preview


def _strings_in(record: Record) -> Iterator[str]:
    yield record.text
    yield record.annotator or ""
    for unit in record.units or ():
        yield from unit.labels or ()
    yield from map(str, record.meta.values())


def require_text(intake: Intake) -> None:
    if not intake.documents:
        raise Refusal("There is no text in what was uploaded.")


def _contents(
    source: Import, options: ImportOptions, intake: Intake, partial: bool
) -> dict[str, Any]:
    codebook = codebook_of(source.project)
    answers = intake.distinct_answers()
    matches = match_labels(answers, codebook)
    names = {name for document in intake.documents for _, name in document.answers}
    known = known_documents(documents_of(source.project), intake.documents)
    given = GivenAnswers(known.values(), options.annotator)
    answer_count = sum(len(document.answers) for document in intake.documents)
    admitted = sum(1 for document in intake.documents for _ in given.admit(document))
    return {
        "documents": len(intake.documents),
        "known_documents": len(known),
        "known_answers": answer_count - admitted if options.labels_as == "annotations" else 0,
        "partial": partial,
        "blank": intake.blank,
        "answers": answer_count,
        "suggestions": sum(len(document.suggested) for document in intake.documents),
        "annotators": sorted(name for name in names if name),
        "unnamed_answers": None in names,
        "new_labels": [path for match in matches.values() for path in match.new_paths()],
        "becomes_multiple": not codebook.main.multiple and needs_multiple(answers),
        "sample": [_sample(d, options.split) for d in intake.documents[:PREVIEW_DOCUMENTS]],
    }


def _sample(document: FileDocument, split: Split) -> dict[str, Any]:
    units = document.units(split)
    labels: dict[tuple[int, int], tuple[str, ...]] = {}
    for (offsets, _), answer in document.answers.items():
        labels.setdefault(offsets, answer.labels)
    return {
        "name": document.name,
        "unit_count": len(units),
        "units": [
            {
                "text": document.text[start : min(end, start + PREVIEW_CHARS)]
                + "…" * (end - start > PREVIEW_CHARS),
                "labels": labels.get((start, end), ()),
            }
            for start, end in units[:PREVIEW_UNITS]
        ],
    }
