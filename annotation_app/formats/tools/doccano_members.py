"""doccano's export as it is downloaded: a zip file, or a folder, with a file for each member."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import PurePosixPath

from annotation_app.errors import Refusal
from annotation_app.formats.dialects import SAMPLE_SIZE
from annotation_app.formats.files import File, as_damage
from annotation_app.formats.json_items import Item, items_of
from annotation_app.formats.reading import Reading, located
from annotation_app.formats.records import ReadOptions, Record
from annotation_app.formats.sheets import read_sheet
from annotation_app.formats.source import Source, whole
from annotation_app.formats.tools import doccano
from annotation_app.formats.tools.assembly import assembled
from annotation_app.formats.tools.entries import Sample

_SUFFIXES = (".jsonl", ".json", ".csv")
_SAMPLE_BYTES = 2**18
UNNAMED = (
    "files that name no annotator, though they look like one for each person "
    "(if they are from doccano, choose that format)"
)
Members = dict[File, Sample]


def read(files: list[File], options: ReadOptions) -> tuple[Reading, list[File]] | None:
    if options.format not in (None, doccano.NAME) or options.columns:
        return None
    folders: dict[tuple[PurePosixPath, str], list[File]] = {}
    for file in files:
        if file.suffix in _SUFFIXES and file.size:
            folders.setdefault((file.path.parent, file.suffix), []).append(file)
    exports = [
        members
        for together in folders.values()
        if len(together) > 1 or (together[0].packed and together[0].path.stem in doccano.NOBODY)
        if (members := _members(together, options))
    ]
    if not exports:
        return None
    taken = {file for members in exports for file in members}
    records = (record for members in exports for record in _records(members, options))
    reading = Reading(doccano.NAME, options.encoding or "utf-8", records)
    return reading, [file for file in files if file not in taken]


def _members(files: list[File], options: ReadOptions) -> Members:
    """A member who has labelled nothing is known by having the same keys as one who has."""
    samples = {file: sample for file in files if (sample := _sample(file))}
    if options.format:
        return samples
    samples = {file: sample for file, sample in samples.items() if doccano.could_be(sample)}
    shapes = {frozenset(sample[0]) for sample in samples.values() if doccano.recognises(sample)}
    if not shapes and _are_named_or_alike(samples):
        shapes = {frozenset(sample[0]) for sample in samples.values() if _is_its_table(sample)}
        if not shapes and len(samples) > 1:
            for file in samples:
                options.notes.remark(UNNAMED, file.name)
    return {file: sample for file, sample in samples.items() if frozenset(sample[0]) in shapes}


def _are_named_or_alike(samples: Members) -> bool:
    """Members' files list the same texts, or lie beside the file that is nobody's."""
    firsts = [sample[0] for sample in samples.values()]
    if not all(map(doccano.is_numbered, firsts)):
        return False
    if any(file.packed and file.path.stem in doccano.NOBODY for file in samples):
        return True
    texts = {(str(line["id"]), str(line.get("text", line.get("data")))) for line in firsts}
    return len(firsts) > 1 and len(texts) == 1


def _is_its_table(sample: Sample) -> bool:
    is_old = doccano.is_row(sample[0]) and doccano.has_text_in_data(sample[0])
    return is_old or doccano.is_filled_like_its_table(sample)


def _sample(file: File) -> Sample:
    """From the file's start, which may end inside a record. doccano writes UTF-8."""
    sample = []
    with suppress(Refusal, csv.Error):
        with file.open() as opened, as_damage():
            start = opened.read(_SAMPLE_BYTES).decode("utf-8-sig", "replace")
        if file.suffix == ".csv":
            rows = csv.reader(io.StringIO(start, newline=""))
            header = next(rows, [])
            values = (
                dict(zip(header, row, strict=True)) for row in rows if len(row) == len(header)
            )
        else:
            source = Source("utf-8", start, lambda: iter([start]))
            values = (value for _, value in items_of(file.name, source))
        for value in islice(values, SAMPLE_SIZE):
            if isinstance(value, dict):
                sample.append(value)
    return sample


def _records(members: Members, options: ReadOptions) -> Iterator[Record]:
    entries = (
        entry
        for file, sample in members.items()
        for entry in doccano.entries(_items(file, options), sample, options.notes)
    )
    return assembled(entries, options)


def _items(file: File, options: ReadOptions) -> Iterator[Item]:
    try:
        content = file.content()
        if file.suffix != ".csv":
            return items_of(file.name, whole(content, options.encoding))
    except Refusal as refusal:
        raise located(refusal, file.name) from None
    (_, header), *rows = read_sheet(file.name, content, options.encoding, None)
    return (
        (f"{file.name}, row {number}", dict(zip(header, row, strict=False)))
        for number, row in rows
        if any(row)
    )
