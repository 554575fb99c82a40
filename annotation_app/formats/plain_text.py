"""Text files, and what all formats share that hold one document, named after the file."""

from collections.abc import Iterable
from typing import Any

from annotation_app.formats import conll_reader
from annotation_app.formats.limits import checked_name, checked_text, storable
from annotation_app.formats.reading import Reading
from annotation_app.formats.records import ReadOptions, Record
from annotation_app.formats.source import Source

IMAGES = "images"
LINK_ADDRESSES = "addresses of links, whose text is kept"


def read(name: str, source: Source, options: ReadOptions) -> Reading:
    if conll_reader.claims(name, source, options):
        return conll_reader.read(name, source, options)
    return one_document("text", name, "".join(source.pieces()), {}, source.encoding)


def one_document(
    format: str, name: str, text: str, meta: dict[str, Any], encoding: str = "utf-8"
) -> Reading:
    record = Record(
        text=checked_text(text),
        id=checked_name(name, "file name"),
        meta=meta,
        units=None if text.strip() else [],
        place=name,
    )
    return Reading(format, encoding, iter([record]))


def text_of(paragraphs: Iterable[str]) -> str:
    """A blank line is the one break that is never taken for wrapping."""
    trimmed = (paragraph.replace("\xad", "").strip() for paragraph in paragraphs)
    return storable("\n\n".join(filter(None, trimmed)))


def titled(title: str | None) -> dict[str, Any]:
    words = storable(title or "").split()
    return {"title": " ".join(words)} if words else {}
