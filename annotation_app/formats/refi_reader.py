"""REFI-QDA projects: a .qde file beside a folder of sources, which a .qdpx file packs."""

import json
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import itemgetter

from annotation_app.errors import Refusal
from annotation_app.formats import refi_selections
from annotation_app.formats.files import File
from annotation_app.formats.json_values import to_labels
from annotation_app.formats.label_paths import join_path, split_path
from annotation_app.formats.reading import Reading, located
from annotation_app.formats.records import LayerRecord, Paths, ReadOptions, Record, Span, UnitRecord
from annotation_app.formats.refi_codes import as_schema, is_main
from annotation_app.formats.refi_project import (
    Coder,
    Names,
    Project,
    Selection,
    TextSource,
    read_project,
)
from annotation_app.formats.refi_writer import NOT_ASKED
from annotation_app.formats.refi_xml import ORIGIN
from annotation_app.formats.schema import LayerSchema


def read(files: list[File], options: ReadOptions) -> tuple[Reading, list[File]] | None:
    qde = next((file for file in files if file.name.lower().endswith(".qde")), None)
    if qde is None:
        return None
    folder = f"{qde.name.removesuffix(qde.path.name)}sources/".lower()
    texts, others = {}, []
    for file in files:
        if file.name.lower().startswith(folder):
            texts[file.name.lower().removeprefix(folder)] = file
        elif file is not qde:
            others.append(file)
    return Reading("refi-qda", options.encoding or "utf-8", _records(qde, texts, options)), others


def _records(qde: File, texts: dict[str, File], options: ReadOptions) -> Iterator[Record]:
    try:
        project = read_project(qde, texts, options)
    except Refusal as refusal:
        raise located(refusal, qde.name) from None
    _note_codebook(project, options)
    names = Names()
    own = project.origin == ORIGIN
    for source, record in _exported(project) if own else refi_selections.records(project, options):
        record.id, record.meta = names.of(source.name, source.text), source.meta
        record.place = source.place
        yield record
    for source in project.sources:
        if names.of(source.name, source.text) != source.name:
            options.notes.remark(
                "sources that were numbered because they share a name", source.name
            )


def _note_codebook(project: Project, options: ReadOptions) -> None:
    used = {code for source in project.sources for code, _ in source.codings}
    used.update(c for source in project.sources for s in source.selections for c, _ in s.codings)
    advice = "(to keep them, import this file as a codebook too)"
    paths = (split_path(label.path) for _, label in project.codes.values() if label)
    with_steps = {join_path(move) for move, step in paths if step}
    for guid, (_, label) in project.codes.items():
        if label and (label.definition or label.examples or label.edge_cases):
            options.notes.lose(f"definitions of codes {advice}", label.path)
        if label and guid not in used and label.path not in with_steps:
            options.notes.lose(f"unused codes {advice}", label.path)


@dataclass(slots=True)
class _Part:
    """What one coder says about one unit in one layer."""

    labels: list[str] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)


def _exported(project: Project) -> Iterator[tuple[TextSource, Record]]:
    """Movestep's own file has a selection for each unit, and leaves nothing to infer."""
    scales = {
        layer.name: tuple(label.path for label in layer.labels)
        for layer in as_schema(project.codes)
        if layer.kind == "scale"
    }
    for source in project.sources:
        try:
            for record in _exported_source(project, source):
                record.scales = scales
                yield source, record
        except (KeyError, IndexError, ValueError, TypeError, AttributeError, RecursionError):
            raise Refusal(
                f"{source.place}: its selections are not as Movestep exported them. To read it as "
                "another program's file, change the project's “origin”."
            ) from None


def _exported_source(project: Project, source: TextSource) -> list[Record]:
    def is_span(selection: Selection) -> bool:
        if not 0 <= selection.start < selection.end <= len(source.text):
            raise ValueError
        codes = (project.codes[guid] for guid, _ in selection.codings)
        return any(label and layer.kind == "spans" for layer, label in codes)

    units = sorted(each for each in source.selections if not is_span(each))
    answers: dict[tuple[str, int], dict[LayerSchema, _Part]] = {}
    for start, end, _, _, codings in source.selections:
        index = bisect_right(units, start, key=itemgetter(0)) - 1
        if index < 0 or end > units[index].end:
            raise ValueError
        for guid, user in codings:
            layer, label = project.codes[guid]
            parts = answers.setdefault((user, index), {})
            part = parts.setdefault(layer, _Part())
            if label and layer.kind == "spans":
                part.spans.append(Span(start, end, label.path))
            elif label:
                part.labels.append(label.path)
    records: dict[str | None, Record] = {}
    for (user, index), parts in answers.items():
        coder, comment = project.coders[user], units[index].comment
        if coder.name not in records:
            records[coder.name] = _blank(source, units, coder.name)
        not_asked = json.loads(comment.removeprefix(NOT_ASKED) or "{}").get(user, {})
        silent = {name: to_labels(paths, "a description") for name, paths in not_asked.items()}
        _answer(records[coder.name], index, coder, parts, silent)
    return list(records.values()) or [_blank(source, units, None)]


def _blank(source: TextSource, units: list[Selection], annotator: str | None) -> Record:
    listed = [UnitRecord(unit.start, unit.end) for unit in units]
    return Record(source.text, annotator=annotator, units=listed or None)


def _answer(
    record: Record,
    index: int,
    coder: Coder,
    parts: dict[LayerSchema, _Part],
    silent: dict[str, Paths],
) -> None:
    unit, further = (record.units or [])[index], {}
    for layer, part in parts.items():
        if is_main(layer):
            unit.labels = tuple(part.labels)
        elif layer.first:
            record.spans += part.spans
        else:
            labels = None if layer.kind == "spans" else tuple(part.labels)
            not_asked = silent.get(layer.name, ())
            further[layer.name] = LayerRecord(
                layer.kind, labels, not_asked, spans=tuple(part.spans)
            )
    unit.layers, unit.answered = further or None, unit.labels is None
    unit.not_asked = silent.get("", ())
    if coder.source:
        unit.provenance["source"] = coder.source
