"""The formats of codebooks. Each reads into, or writes from, a `Schema`."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from annotation_app.errors import Refusal, TooLarge
from annotation_app.formats import codebook_json, codebook_qdc, codebook_sheet, xlsx_writer
from annotation_app.formats.files import File
from annotation_app.formats.notes import Notes
from annotation_app.formats.reading import located
from annotation_app.formats.schema import Schema
from annotation_app.formats.sheets import SHEETS

MAX_CODEBOOK_BYTES = 16 * 2**20
"""It is read while the user waits. A .qdpx has its sources too, and the limit of any file."""

READERS: dict[str, Callable[[str, bytes, Notes], Schema]] = {
    **dict.fromkeys(SHEETS, codebook_sheet.read),
    ".json": codebook_json.read,
    **dict.fromkeys((".qdc", ".qdpx", ".qde"), codebook_qdc.read),
}


class Writer(NamedTuple):
    content_type: str
    write: Callable[[Schema, Notes], bytes]
    keeps_retired: bool = False


WRITERS = {
    "xlsx": Writer(xlsx_writer.CONTENT_TYPE, codebook_sheet.write_xlsx),
    "csv": Writer("text/csv; charset=utf-8", codebook_sheet.write_csv),
    "json": Writer("application/json", codebook_json.write, keeps_retired=True),
    "qdc": Writer("application/xml", codebook_qdc.write),
}
"""By suffix."""
CODEBOOK_FORMATS = list(WRITERS)


def read_codebook(file: File, notes: Notes) -> Schema:
    if file.suffix not in READERS:
        raise Refusal(
            f"{file.name}: a codebook ends in {', '.join(READERS)}. "
            "Save it as one of those, or paste its list of labels."
        )
    if file.size > MAX_CODEBOOK_BYTES and file.suffix not in (".qdpx", ".qde"):
        raise TooLarge(f"{file.name}: a codebook has {MAX_CODEBOOK_BYTES // 2**20} MB at most.")
    try:
        content = file.content()
    except Refusal as refusal:
        raise located(refusal, file.name) from None
    schema = READERS[file.suffix](file.name, content, notes) if content.strip() else ()
    if not any(layer.labels for layer in schema):
        raise Refusal(f"{file.name}: it has no labels.")
    return schema


def write_codebook(schema: Schema, format: str, notes: Notes) -> bytes:
    writer = WRITERS[format]
    if not writer.keeps_retired:
        for label in (label for layer in schema for label in layer.labels if label.retired):
            notes.lose("retired labels", label.path)
        schema = tuple(
            replace(layer, labels=tuple(label for label in layer.labels if not label.retired))
            for layer in schema
        )
    return writer.write(schema, notes)
