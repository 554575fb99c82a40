"""Answered units as IOB2: a token and its tag on each line, and the rest in comments."""

import json
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from annotation_app.formats.label_paths import clean_name
from annotation_app.formats.layout import Range
from annotation_app.formats.marked_units import MarkedUnit, marked_units, place_of
from annotation_app.formats.notes import Notes
from annotation_app.formats.records import Record, Span, WriteOptions
from annotation_app.formats.unique_names import UniqueNames

OVERLAPS = "spans that overlap a longer or an earlier one"
BLANK_SPANS = "spans of nothing but white space"
TRIMMED = "spans that lost the white space at their edges"
UNANSWERED = "units without a complete answer"
METADATA = "documents' metadata"

_LINE_ENDS = {ord(end): f"\\u{ord(end):04x}" for end in "\x85\u2028\u2029"}


def lines(records: Iterable[Record], options: WriteOptions) -> Iterator[str]:
    tags, notes = UniqueNames[str](["O"]), options.notes
    for record in records:
        place, text = place_of(record), record.text
        marked = [m for m in marked_units(record, notes) if text[m.unit.start : m.unit.end].strip()]
        if not options.answered_only:
            notes.lose(UNANSWERED, place, len(record.units or ()) - len(marked))
        if not marked:
            continue
        notes.lose(METADATA, place, bool(record.meta))
        yield f"# newdoc id = {clean_name(record.id)}\n" if record.id else "# newdoc\n"
        if record.annotator:
            yield f"# annotator = {clean_name(record.annotator)}\n"
        is_stated = not _is_spelled_out(record, marked)
        if is_stated:
            yield f"# document = {_json(text)}\n"
            yield f"# units = {' '.join(f'{u.start}-{u.end}' for u in record.units or ())}\n"
        for one in marked:
            offsets = f"# offsets = {one.unit.start}-{one.unit.end}\n" * is_stated
            yield offsets + _sentence(text, one, tags, notes, place)


def _is_spelled_out(record: Record, marked: Sequence[MarkedUnit]) -> bool:
    """Whether the sentences, a line each, give the document back."""
    position, texts = 0, []
    for unit, _, _ in marked:
        texts.append(record.text[unit.start : unit.end])
        if unit.start != position or texts[-1] != _on_one_line(texts[-1]):
            return False
        position = unit.end + 1
    return len(marked) == len(record.units or ()) and "\n".join(texts) == record.text


def _sentence(
    text: str, marked: MarkedUnit, tags: UniqueNames[str], notes: Notes, place: str
) -> str:
    unit = marked.unit
    kept, dropped = _apart(text, marked.spans, notes, place)
    tokens = _tokens(text, unit.start, unit.end, kept)
    column, renamed = ["O"] * len(tokens), {}
    for span in kept:
        tag = tags.give(span.label, "_".join(span.label.split()))
        if tag != span.label:
            renamed[tag] = span.label
        first, last = (bisect_left(tokens, (edge,)) for edge in span[:2])
        column[first:last] = [f"B-{tag}", *[f"I-{tag}"] * (last - first - 1)]
    not_asked = list(dict.fromkeys((*marked.not_asked, *dropped)))
    rows = [f"# text = {_on_one_line(text[unit.start : unit.end])}"]
    for key, value in ("labels", unit.labels), ("not_asked", not_asked), ("tags", renamed):
        if value:
            rows.append(f"# {key} = {_json(value)}")
    if source := unit.provenance.get("source"):
        rows.append(f"# source = {clean_name(source)}")
    rows += [f"{text[start:end]}\t{tag}" for (start, end), tag in zip(tokens, column, strict=True)]
    return "\n".join(rows) + "\n\n"


def _apart(
    text: str, spans: Iterable[Span], notes: Notes, place: str
) -> tuple[list[Span], list[str]]:
    """The spans that tags can hold, in order, and the labels of the others."""
    kept: list[Span] = []
    dropped = []
    for span in sorted(spans, key=lambda span: span.start - span.end):
        quote, where = text[span.start : span.end], f"{place}: {span.start}-{span.end} {span.label}"
        start = span.end - len(quote.lstrip())
        end = start + len(quote.strip())
        index = bisect_left(kept, (start,))
        neighbours = kept[max(index - 1, 0) : index + 1]
        if start == end or any(start < other.end and other.start < end for other in neighbours):
            notes.lose(BLANK_SPANS if start == end else OVERLAPS, where)
            dropped.append(span.label)
        else:
            notes.remark(TRIMMED, where, end - start < len(quote))
            kept.insert(index, Span(start, end, span.label))
    return kept, dropped


def _tokens(text: str, start: int, end: int, spans: Sequence[Span]) -> list[Range]:
    tokens = [found.span() for found in _token_pattern().finditer(text, start, end)]
    if not spans:
        return tokens
    edges = sorted({edge for span in spans for edge in span[:2]})
    return [
        piece
        for first, last in tokens
        for piece in pairwise(
            (first, *edges[bisect_right(edges, first) : bisect_left(edges, last)], last)
        )
    ]


@cache
def _token_pattern() -> re.Pattern[str]:
    """The model's tokens, held together across joiners and skin tones."""
    from ml_service.tokens import TOKEN  # Slow to import.

    token = f"(?:{TOKEN.pattern})"
    return re.compile(f"{token}(?:[\U0001f3fb-\U0001f3ff]|[\u200c\u200d]{token}?)*")


def _on_one_line(text: str) -> str:
    """A tab in a comment would be taken for a column."""
    return " ".join(text.replace("\t", " ").strip().splitlines())


def _json(value: Any) -> str:
    written = json.dumps(value, ensure_ascii=False)
    return written if written.isascii() else written.translate(_LINE_ENDS)
