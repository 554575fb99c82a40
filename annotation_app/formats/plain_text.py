"""Text files: one document each, named after the file."""

from annotation_app.formats.decoding import decode
from annotation_app.formats.limits import checked_name, checked_text
from annotation_app.formats.reading import Reading
from annotation_app.formats.records import ReadOptions, Record


def read(name: str, content: bytes, options: ReadOptions) -> Reading:
    text, encoding = decode(content, options.encoding)
    record = Record(
        text=checked_text(text),
        id=checked_name(name, "file name"),
        units=None if text.strip() else [],
        place=name,
    )
    return Reading("text", encoding, iter([record]))
