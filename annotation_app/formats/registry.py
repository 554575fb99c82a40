"""The formats that can be read and written. A new one is a module and a line here."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePath
from typing import Any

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


@dataclass(frozen=True)
class Writer:
    suffix: str
    content_type: str
    lines: Callable[[Iterable[Record], WriteOptions], Iterator[str]]


READERS: dict[str, Callable[[str, bytes, ReadOptions], Reading]] = {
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
        if len(content) > MAX_FILE_BYTES:
            raise TooLarge(
                f"the file is larger than {MAX_FILE_BYTES // 2**20} MB. Divide it into several."
            )
        suffix = PurePath(name).suffix.lower()
        if suffix not in READERS:
            raise Refusal(
                f"Movestep reads only files that end in {', '.join(READERS)}. "
                + _ADVICE.get(suffix, "Save or rename it as one of those.")
            )
        return READERS[suffix](name, content, options)
    except Refusal as refusal:
        raise located(refusal, name) from None


def write_records(records: Iterable[Record], format: str, **options: Any) -> Iterator[str]:
    """The file in chunks. The options are those of `WriteOptions`."""
    if format not in WRITERS:
        raise Refusal(f"“{format}” is not an export format. Choose {' or '.join(WRITERS)}.")
    lines = WRITERS[format].lines(records, WriteOptions(**options))
    return iter(lambda: "".join(islice(lines, _LINES_PER_CHUNK)), "")
