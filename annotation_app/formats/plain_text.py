"""Text files: one document each, named after the file."""

from annotation_app.formats import conll_reader
from annotation_app.formats.limits import checked_name, checked_text
from annotation_app.formats.reading import Reading
from annotation_app.formats.records import ReadOptions, Record
from annotation_app.formats.source import Source


def read(name: str, source: Source, options: ReadOptions) -> Reading:
    if conll_reader.claims(name, source, options):
        return conll_reader.read(name, source, options)
    text = "".join(source.pieces())
    record = Record(
        text=checked_text(text),
        id=checked_name(name, "file name"),
        units=None if text.strip() else [],
        place=name,
    )
    return Reading("text", source.encoding, iter([record]))
