"""Turns another tool's offsets into code points, whichever unit it counted in."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from enum import Enum
from functools import cache
from typing import NamedTuple

from annotation_app.formats.notes import Notes
from annotation_app.formats.records import Span

UNFIT = "spans that fit their text under no way of counting"
_SPACE = re.compile(r"\s+")


class Counting(Enum):
    """In the order in which they are tried."""

    CODE_POINTS = "code points"
    UTF_16 = "UTF-16 units"
    CODE_POINTS_LF = "code points, with CRLF as one"
    UTF_16_LF = "UTF-16 units, with CRLF as one"
    GRAPHEMES = "graphemes"


class Stated(NamedTuple):
    """A span as a file gives it, with the end already made exclusive."""

    start: int
    end: int
    label: str
    quote: str | None = None


def fitted(
    text: str, spans: Sequence[Stated], usual: Counting, notes: Notes, place: str
) -> list[Span | None]:
    """One for each, or None, with a note, where it does not fit.

    A quote decides for its span. The others keep the format's `usual` way of counting, unless that
    cuts through a word and another way puts all of them between words.
    """
    # In most texts every way of counting gives the same.
    plain = text.isascii() and "\r" not in text
    ways = [usual, *(way for way in Counting if way is not usual and not plain)]
    read = _reader(text, plain=plain)
    unquoted = [span for span in spans if span.quote is None]
    chosen = usual if plain or not unquoted else _by_word_edges(text, unquoted, ways, read)
    found: list[Span | None] = []
    for span in spans:
        if (usually := read(span, usual)) and text[usually.start : usually.end] == span.quote:
            found.append(usually)
            continue
        tried = [(way, read(span, way)) for way in ([chosen] if span.quote is None else ways)]
        way, fit = _best_fit(text, span.quote, tried)
        found.append(fit)
        if way is None:
            notes.lose(UNFIT, f"{place}: {span.start}-{span.end} {span.label}")
        elif way is not usual:
            notes.remark(f"spans whose offsets were read as {way.value}", place)
    return found


def _reader(text: str, *, plain: bool) -> Callable[[Stated, Counting], Span | None]:
    @cache
    def positions(way: Counting) -> Sequence[int | None]:
        """For each offset, the code point that it is at. None inside a character."""
        if plain or way is Counting.CODE_POINTS:
            return range(len(text) + 1)
        if way is Counting.GRAPHEMES:
            import regex  # Slow to import, and seldom needed.

            return [*(match.start() for match in regex.finditer(r"\X", text)), len(text)]
        wide = way in (Counting.UTF_16, Counting.UTF_16_LF)
        found: list[int | None] = []
        for index, character in enumerate(text):
            if character != "\n" or way is Counting.UTF_16 or text[index - 1 : index] != "\r":
                found += (index, None) if wide and character > "\uffff" else (index,)
        return [*found, len(text)]

    def read(span: Stated, way: Counting) -> Span | None:
        table = positions(way)
        if not 0 <= span.start < span.end < len(table):
            return None
        start, end = table[span.start], table[span.end]
        return None if start is None or end is None else Span(start, end, span.label)

    return read


def _best_fit(
    text: str, quote: str | None, tried: Sequence[tuple[Counting, Span | None]]
) -> tuple[Counting | None, Span | None]:
    """Tools collapse or trim a quote's white space. But an offset that is one too high often just
    takes in a space, so white space at the edges is overlooked only if nothing else fits."""
    for gap in (" ", ""):
        for way, span in tried:
            if span and (
                quote is None
                or _SPACE.sub(gap, text[span.start : span.end]) == _SPACE.sub(gap, quote)
            ):
                return way, span
    return None, None


def _by_word_edges(
    text: str,
    spans: Sequence[Stated],
    ways: Sequence[Counting],
    read: Callable[[Stated, Counting], Span | None],
) -> Counting:
    def is_neat(span: Span | None) -> bool:
        return span is not None and not (_in_a_word(text, span.start) or _in_a_word(text, span.end))

    def is_trim(span: Span | None) -> bool:
        return span is not None and not (text[span.start].isspace() or text[span.end - 1].isspace())

    if all(is_neat(read(span, ways[0])) for span in spans):
        return ways[0]
    fitting = (w for w in ways if all(is_neat(s := read(each, w)) and is_trim(s) for each in spans))
    return next(fitting, ways[0])


def misfits(text: str, spans: Sequence[Stated]) -> dict[Counting, int]:
    """For each way of counting, the edges that it puts in a word or on white space. A quote is
    only a hint here: a span that matches it has none. Graphemes are not tried."""
    plain = text.isascii() and "\r" not in text
    read = _reader(text, plain=plain)
    ways = [Counting.CODE_POINTS] if plain else list(Counting)[:-1]
    faults = dict.fromkeys(ways, 0)
    for stated in spans:
        for way in ways:
            if (span := read(stated, way)) is None:
                faults[way] += 2
            elif text[span.start : span.end] != stated.quote:
                faults[way] += _in_a_word(text, span.start) or text[span.start].isspace()
                faults[way] += _in_a_word(text, span.end) or text[span.end - 1].isspace()
    return {way: faults.get(way, faults[ways[0]]) for way in list(Counting)[:-1]}


def _in_a_word(text: str, index: int) -> bool:
    # Scripts without spaces are of the category Lo, and tell nothing.
    pair = [unicodedata.category(each) for each in text[max(index - 1, 0) : index + 1]]
    return len(pair) == 2 and all(c[0] in "LMN" and c != "Lo" for c in pair)
