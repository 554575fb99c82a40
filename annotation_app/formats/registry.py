"""The formats that can be read and written. A new one is a module and a line here, or for another
tool's JSON or table in `dialects`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

from annotation_app.errors import Refusal
from annotation_app.formats import (
    brat_reader,
    brat_writer,
    conll_reader,
    conll_writer,
    csv_reader,
    csv_writer,
    exchange_writer,
    huggingface,
    json_reader,
    long_table,
    markdown_text,
    pdf,
    plain_text,
    refi_reader,
    refi_writer,
    unit_table,
    web_page,
    wide_table,
    word,
    xlsx_reader,
    xlsx_writer,
)
from annotation_app.formats.files import File
from annotation_app.formats.reading import Reading
from annotation_app.formats.records import ReadOptions, Record, WriteOptions
from annotation_app.formats.source import Source
from annotation_app.formats.tables import Layout
from annotation_app.formats.tools import doccano_members

TextReader = Callable[[str, Source, ReadOptions], Reading]
BinaryReader = Callable[[str, bytes, ReadOptions], Reading]
SetReader = Callable[[list[File], ReadOptions], tuple[Reading, list[File]] | None]
"""For a format of several files. If they are among these, it also returns the others."""

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
TEXT_READERS: dict[str, TextReader] = {
    **dict.fromkeys((".txt", ".text"), plain_text.read),
    **dict.fromkeys((".md", ".markdown"), markdown_text.read),
    **dict.fromkeys((".csv", ".tsv"), csv_reader.read),
    **dict.fromkeys(JSON_SUFFIXES, json_reader.read),
    **dict.fromkeys(conll_reader.SUFFIXES, conll_reader.read),
}
STREAMING: list[TextReader] = [csv_reader.read, json_reader.read, conll_reader.read]
"""They take a source in pieces, and so a file of any length."""
BINARY_READERS: dict[str, BinaryReader] = {
    **dict.fromkeys((".xlsx", ".xlsm"), xlsx_reader.read),
    ".docx": word.read,
    ".pdf": pdf.read,
    **dict.fromkeys((".html", ".htm"), web_page.read),
}
SET_READERS: list[SetReader] = [
    doccano_members.read,
    refi_reader.read,
    brat_reader.read,
]
SET_SUFFIXES: tuple[str, ...] = (
    *brat_reader.SUFFIXES,
    ".qde",
)
"""Of the files that only a set reader takes."""
ZIP_SUFFIXES = (".zip", ".qdpx")

ADVICE = {
    **dict.fromkeys((".xls", ".ods", ".numbers"), "Save the sheet as XLSX or CSV."),
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pages"), "Save it as DOCX."),
    **dict.fromkeys((".gz", ".tar", ".7z", ".rar"), "Unpack it and import the files inside."),
    ".qdc": "This is a codebook, which a lead imports on the Labels page.",
    ".movestep": "This is a project archive, which an admin restores from the list of projects.",
}

Write = Callable[[Iterable[Record], WriteOptions], Iterator[bytes]]
_LINES_PER_CHUNK = 500


@dataclass(frozen=True)
class Writer:
    suffix: str
    content_type: str
    write: Write


def as_utf_8(lines: Callable[[Iterable[Record], WriteOptions], Iterator[str]]) -> Write:
    def write(records: Iterable[Record], options: WriteOptions) -> Iterator[bytes]:
        rest = lines(records, options)
        return iter(lambda: "".join(islice(rest, _LINES_PER_CHUNK)).encode(), b"")

    return write


def _csv(layout: Layout) -> Writer:
    return Writer(".csv", "text/csv; charset=utf-8", as_utf_8(partial(csv_writer.lines, layout)))


def _xlsx(layout: Layout) -> Writer:
    return Writer(".xlsx", xlsx_writer.CONTENT_TYPE, partial(xlsx_writer.chunks, layout))


WRITERS = {
    "exchange": Writer(
        ".jsonl", "application/x-ndjson; charset=utf-8", as_utf_8(exchange_writer.lines)
    ),
    "csv": _csv(unit_table.table),
    "csv-long": _csv(long_table.table),
    "csv-wide": _csv(wide_table.table),
    "xlsx": _xlsx(unit_table.table),
    "xlsx-long": _xlsx(long_table.table),
    "xlsx-wide": _xlsx(wide_table.table),
    "brat": Writer(".brat.zip", "application/zip", brat_writer.write),
    "refi-qda": Writer(".qdpx", "application/zip", refi_writer.write),
    "conll": Writer(".conll", "text/plain; charset=utf-8", as_utf_8(conll_writer.lines)),
    "huggingface": Writer(".hf.zip", "application/zip", huggingface.write),
}
"""Of several with one suffix, a file's name stands for the first."""


def write_records(
    records: Iterable[Record], format: str, options: WriteOptions | None = None
) -> Iterator[bytes]:
    """The file in chunks."""
    if format not in WRITERS:
        raise Refusal(f"“{format}” is not an export format. Choose one of {', '.join(WRITERS)}.")
    return WRITERS[format].write(records, options or WriteOptions())


def read_suffixes() -> tuple[str, ...]:
    return (*TEXT_READERS, *BINARY_READERS, *SET_SUFFIXES, *ZIP_SUFFIXES)


def is_read(suffix: str) -> bool:
    return suffix in read_suffixes()


def format_for(name: str) -> str | None:
    """By the longest suffix that fits."""
    fitting = [key for key, writer in WRITERS.items() if name.lower().endswith(writer.suffix)]
    return max(fitting, key=lambda key: len(WRITERS[key].suffix), default=None)
