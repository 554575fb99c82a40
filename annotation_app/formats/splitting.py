"""A document's text as units."""

from annotation_app.formats import layout
from annotation_app.formats.layout import Range
from annotation_app.formats.records import Record, Split, UnitRecord
from annotation_app.formats.sentences import sentences


def split_text(text: str, split: Split) -> list[Range]:
    """Trimmed, non-empty ranges of code points, in reading order."""
    if not text or text.isspace():
        return []
    if split == "sentences":
        return sentences(text)
    if split == "documents":
        return [layout.trimmed(text, 0, len(text))]
    paragraphs = layout.paragraphs(text)
    if len(paragraphs) > 1:
        return paragraphs
    # Word processors end a paragraph with a single line break.
    return list(layout.blocks(text, *paragraphs[0], None))


def whole_unit(record: Record, labels: tuple[str, ...] | None) -> UnitRecord:
    """The unit that splitting by document gives, widened if a span takes in outer whitespace."""
    start, end = layout.trimmed(record.text, 0, len(record.text))
    for span in record.spans:
        start, end = min(start, span.start), max(end, span.end)
    return UnitRecord(start, end, labels)


def units_around_spans(record: Record, split: Split) -> list[UnitRecord]:
    """Spans without units answer the whole text. No unit boundary may cut through one."""
    ranges = merged(split_text(record.text, split) + [span[:2] for span in record.spans])
    return [UnitRecord(start, end, labels=()) for start, end in ranges]


def merged(ranges: list[Range]) -> list[Range]:
    """In order, with those that overlap as one."""
    apart: list[Range] = []
    for start, end in sorted(ranges):
        if apart and start < apart[-1][1]:
            apart[-1] = apart[-1][0], max(end, apart[-1][1])
        else:
            apart.append((start, end))
    return apart
