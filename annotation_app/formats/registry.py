"""The formats that can be read and written. A new one is a module and a line here."""

import io
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import PurePath
from typing import Any, BinaryIO

from annotation_app.errors import Refusal, TooLarge
from annotation_app.formats import (
    csv_reader,
    csv_writer,
    exchange_reader,
    exchange_writer,
    plain_text,
)
from annotation_app.formats.limits import MAX_FILE_BYTES, storable
from annotation_app.formats.reading import Reading, located
from annotation_app.formats.records import ReadOptions, Record, WriteOptions
from annotation_app.formats.source import START_BYTES, Source, Unreadable, streamed, whole


@dataclass(frozen=True)
class Writer:
    suffix: str
    content_type: str
    lines: Callable[[Iterable[Record], WriteOptions], Iterator[str]]


Reader = Callable[[str, Source, ReadOptions], Reading]

READERS: dict[str, Reader] = {
    **dict.fromkeys((".txt", ".md", ".text"), plain_text.read),
    **dict.fromkeys((".csv", ".tsv"), csv_reader.read),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), exchange_reader.read),
}
WRITERS = {
    "exchange": Writer(".jsonl", "application/x-ndjson; charset=utf-8", exchange_writer.lines),
    "csv": Writer(".csv", "text/csv; charset=utf-8", csv_writer.lines),
}

_ADVICE = {
    **dict.fromkeys((".xlsx", ".xls", ".ods", ".numbers"), "Save the sheet as CSV (UTF-8)."),
    **dict.fromkeys((".pdf", ".docx", ".doc", ".odt", ".rtf"), "Save its text as a .txt file."),
    **dict.fromkeys((".zip", ".gz", ".tar", ".7z"), "Unpack it and import the files inside."),
}
_LINES_PER_CHUNK = 500
_AS_DETECTED = ReadOptions()


def read_file(name: str, content: bytes, options: ReadOptions = _AS_DETECTED) -> Reading:
    name = storable(name)
    try:
        _require_within_limit(len(content))
        return _reader(name)(name, whole(content, options.encoding), options)
    except Refusal as refusal:
        raise located(refusal, name) from None


def stream_file(name: str, file: BinaryIO, options: ReadOptions = _AS_DETECTED) -> Reading:
    """The same for an open file of any length. Without a suffix, it is taken for JSON Lines."""
    name = storable(name)
    try:
        reader = _reader(name) if PurePath(name).suffix else exchange_reader.read
        reading = reader(name, _source(file, reader, options.encoding), options)
    except Refusal as refusal:
        raise located(refusal, name) from None
    return replace(reading, records=_with_faults_located(reading.records, name))


def _reader(name: str) -> Reader:
    suffix = PurePath(name).suffix.lower()
    if suffix not in READERS:
        raise Refusal(
            f"Movestep reads only files that end in {', '.join(READERS)}. "
            + _ADVICE.get(suffix, "Save or rename it as one of those.")
        )
    return READERS[suffix]


def _source(file: BinaryIO, reader: Reader, encoding: str | None) -> Source:
    start = file.read(START_BYTES)
    if len(start) < START_BYTES:
        return whole(start, encoding)
    # A table may have to be read twice.
    if reader is exchange_reader.read or (reader is csv_reader.read and file.seekable()):
        source = streamed(start, file, encoding)
        is_one_line = source.start.find("\n", 0, -1) < 0
        if is_one_line and source.start.startswith("["):
            _require_within_limit(_size(file), "Write it as JSON Lines, one document on each.")
        return source
    _require_within_limit(_size(file))
    content = start + file.read(MAX_FILE_BYTES)
    _require_within_limit(len(content))
    return whole(content, encoding)


def _size(file: BinaryIO) -> int:
    """0 for a pipe."""
    if not file.seekable():
        return 0
    position, size = file.tell(), file.seek(0, io.SEEK_END)
    file.seek(position)
    return size


def _require_within_limit(size: int, advice: str = "Divide it into several.") -> None:
    if size > MAX_FILE_BYTES:
        raise TooLarge(f"the file is larger than {MAX_FILE_BYTES // 2**20} MB. {advice}")


def _with_faults_located(records: Iterator[Record], name: str) -> Iterator[Record]:
    try:
        yield from records
    except Unreadable as refusal:
        raise located(refusal, name) from None


def write_records(records: Iterable[Record], format: str, **options: Any) -> Iterator[str]:
    """The file in chunks. The options are those of `WriteOptions`."""
    if format not in WRITERS:
        raise Refusal(f"“{format}” is not an export format. Choose {' or '.join(WRITERS)}.")
    lines = WRITERS[format].lines(records, WriteOptions(**options))
    return iter(lambda: "".join(islice(lines, _LINES_PER_CHUNK)), "")
