"""The spans of one .ann file."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from annotation_app.errors import Refusal
from annotation_app.formats.notes import Notes
from annotation_app.formats.offsets import Counting, Stated, fitted
from annotation_app.formats.records import Span

IN_PIECES = "links between the pieces of discontinuous spans, which became a span each"
AFTER_THE_MARK = "texts whose offsets count the byte order mark"
_NOT_HELD = {
    **dict.fromkeys("R*", "relations between spans"),
    **dict.fromkeys("AM", "attributes of spans"),
    "E": "events, apart from their trigger spans",
    "N": "links from spans to a database",
    "#": "notes on spans",
}
# A lone carriage return may be part of a quote.
_LINE_END = re.compile(r"\r?\n|\r(?=[TRAMEN#*]\d*\t|\Z)")
_OTHER = re.compile(r"[RAMEN]\S*\t|[RAMEN]\d+ |[#*]")
_PIECE = r"\d{1,9} \d{1,9}"
_TEXT_BOUND = re.compile(rf"T\S*[\t ]+([^\t]+?)[\t ]({_PIECE}(?:; ?{_PIECE})*) *(?:\t(.*))?")


class Marks(NamedTuple):
    spans: list[Span]
    """Labelled with their types."""
    unfit: list[str]
    """The types of those that do not fit the text."""


def marks_in(name: str, content: str, text: str, notes: Notes, *, has_bom: bool) -> Marks:
    marks = [_pieces(*line) for line in _text_bound(name, content, notes)]
    stated = [piece for pieces in marks for piece in pieces]
    if has_bom:
        # To brat the mark is a character, but not to most scripts that write its files.
        earlier = [one._replace(start=max(one.start - 1, 0), end=one.end - 1) for one in stated]
        if _misfits(text, earlier) < _misfits(text, stated):
            stated = earlier
            notes.remark(AFTER_THE_MARK, name)
    found, result = iter(fitted(text, stated, Counting.CODE_POINTS, notes, name)), Marks([], [])
    for pieces in marks:
        fits = list(islice(found, len(pieces)))
        if None in fits:
            result.unfit.append(pieces[0].label)
        joined = _rejoined(text, sorted(filter(None, fits)))
        notes.lose(IN_PIECES, name, max(len(joined) - 1, 0))
        result.spans.extend(joined)
    return result


def _misfits(text: str, stated: list[Stated]) -> int:
    return fitted(text, stated, Counting.CODE_POINTS, Notes(), "").count(None)


def _text_bound(
    name: str, content: str, notes: Notes
) -> Iterator[tuple[str, list[tuple[int, int]], str | None]]:
    lines = enumerate(_LINE_END.split(content), 1)
    held = next(lines, None)
    while held:
        (number, line), held = held, next(lines, None)
        if found := _TEXT_BOUND.fullmatch(line.lstrip()):
            pairs = (piece.split() for piece in found[2].split(";"))
            ranges, quote = [(int(start), int(end)) for start, end in pairs], found[3]
            # Scripts leave line breaks in a quote.
            while quote and held and len(quote) < ranges[0][1] - ranges[0][0]:
                if _TEXT_BOUND.fullmatch(held[1]) or _OTHER.match(held[1]):
                    break
                quote, held = f"{quote}\n{held[1]}", next(lines, None)
            yield found[1], ranges, quote or None
        elif _OTHER.match(line):
            notes.lose(_NOT_HELD[line[0]], f"{name}, line {number}")
        elif line.strip():
            raise Refusal(
                f"{name}, line {number}: “{line[:40]}” is not a brat annotation. A span has an id "
                "such as T1, a tab, its type, start and end, another tab, and its text."
            )


def _pieces(type: str, ranges: list[tuple[int, int]], quote: str | None) -> list[Stated]:
    """Each with its part of the quote, in which a space stands between two."""
    if quote is None or len(ranges) == 1:
        return [Stated(start, end, type, quote) for start, end in ranges]
    for encoding, width in ("utf-32-le", 4), ("utf-16-le", 2):
        rest, pieces = f"{quote} ".encode(encoding), []
        if len(rest) == width * sum(end - start + 1 for start, end in ranges):
            for start, end in ranges:
                size = width * (end - start)
                pieces.append(Stated(start, end, type, rest[:size].decode(encoding, "replace")))
                rest = rest[size + width :]
            return pieces
    return [Stated(ranges[0][0], ranges[-1][1], type, quote)]


def _rejoined(text: str, pieces: list[Span]) -> list[Span]:
    spans: list[Span] = []
    for piece in pieces:
        if spans and not text[spans[-1].end : piece.start].strip():
            spans[-1] = spans[-1]._replace(end=max(piece.end, spans[-1].end))
        else:
            spans.append(piece)
    return spans
