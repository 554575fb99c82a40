"""Reads a text's layout: which line breaks end something, and which only wrap a long line."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

Range = tuple[int, int]

LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"
# Word's bullets arrive as private-use characters of the Symbol and Wingdings fonts.
BULLETS = "•◦▪▫■□●○‣⁃∙►▶➢➤❖◆✓✔\uf0a7\uf0b7\uf0d8\uf0fc"
BULLET = rf"(?:[{BULLETS}]|[-*+–—·](?=\s)|[-*·・](?=[^\W\d_a-z])|\*(?=(?:\d\d?|[a-z])[.)]+\s))"
NUMBER = (
    r"(?:\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-zA-Z]|[ivx]{2,4}|[IVX]{2,4})(?:\.\)|[.)])(?=\s|$)"
    r"|\[\d{1,3}\](?=\s)|[\d一二三四五六七八九十]{1,2}[、．）]|（\w{1,2}）|[①-⑳])"
)

_BLANK_LINE = re.compile(
    rf"[{LINE_BREAKS}](?:(?<=\u2029)|(?:(?<=\r)\n)?+[^\S{LINE_BREAKS}]*[{LINE_BREAKS}]\s*)"
)
_LINE = re.compile(rf"\S(?:[^{LINE_BREAKS}]*\S)?")
_ITEM = re.compile(rf"{BULLET}|(?![A-Z]\.|[pv]\.){NUMBER}")
_STANDS_ALONE = re.compile(r"#{1,6}\s|\||```|[-=_*~]{3,}$")
_SENTENCE_END = re.compile(r"[.!?…。！？؟۔।][\"'”’»)\]」』]*(?:\s|$)|[。！？]")
_NEXT_SENTENCE = re.compile(r"[.!?]\s+[A-Z]")
_MID_SENTENCE = re.compile(r"\n(?:(?<=[\w,]\n)|(?<=[\w,]\r\n))(?=([a-z]\S*))")
_WIDE = re.compile(r"[\u3000-\u9fff\uac00-\ud7af\uff00-\uff60]")
_LEADS_ON = frozenset(
    {"a", "an", "the", "and", "or", "of", "to", "in", "on", "at", "by", "for", "from", "with", "as"}
)
_WRAP_WIDTHS = range(30, 141)
_MARKER_CHARS = 12


class _Margin(NamedTuple):
    """Where a paragraph's lines would wrap, and whether it has any sentence punctuation."""

    width: int
    is_prose: bool
    is_wrapped: bool
    is_ragged: bool = False
    """Its sentences run on over line breaks at any width, as in text that was wrapped twice."""


def trimmed(text: str, start: int, end: int) -> Range:
    piece = text[start:end].lstrip()
    start = end - len(piece)
    return start, start + len(piece.rstrip())


def paragraphs(text: str) -> list[Range]:
    """What lies between blank lines."""
    edges = [0, *(edge for gap in _BLANK_LINE.finditer(text) for edge in gap.span()), len(text)]
    ranges = (trimmed(text, start, end) for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [(start, end) for start, end in ranges if start < end]


def wrap_column(text: str) -> int | None:
    """Where a program wrapped the text, if one did: no line had room for the next word."""
    breaks = []
    for found in _MID_SENTENCE.finditer(text):
        before = text[max(found.start() - _WRAP_WIDTHS.stop, 0) : found.start()]
        breaks.append((len(before.rpartition("\n")[2].rstrip()), len(found[1])))
    column = max((length for length, _ in breaks if length in _WRAP_WIDTHS), default=0)
    full = sum(length <= column < length + 1 + word for length, word in breaks)
    return column if full >= max(3, 0.85 * len(breaks)) else None


def blocks(text: str, start: int, end: int, column: int | None) -> Iterator[Range]:
    """A paragraph's headings, list items and runs of prose, each with its wrapped lines."""
    ranges = [line.span() for line in _LINE.finditer(text, start, end)]
    if len(ranges) > 1:
        lines = [text[left:right] for left, right in ranges]
        margin = _margin(lines, _SENTENCE_END.search(text, start, end) is not None)
        margin = margin._replace(is_ragged=margin.is_prose and _is_ragged(lines))
        for index, (line, following) in enumerate(pairwise(lines)):
            if column and _fills(line, following, column):
                opening = text[start : start + _MARKER_CHARS]
                goes_on = not opens_item(following) or cites(opening, line, following)
            else:
                goes_on = _wraps(line, following, margin, opens_block=start == ranges[index][0])
            if not goes_on:
                yield start, ranges[index][1]
                start = ranges[index + 1][0]
    yield start, end


def _fills(line: str, following: str, column: int) -> bool:
    if _STANDS_ALONE.match(line) or _STANDS_ALONE.match(following):
        return False
    # The longest line that was seen may fall a little short of the true column.
    return column < len(line) + 1 + len(following.split(maxsplit=1)[0]) and len(line) <= column + 3


def cites(opening: str, line: str, following: str) -> bool:
    """What looks like a list marker after a full line is part of its sentence: “one / (1) year”.

    `opening` is the start of the line's paragraph or item.
    """
    marker, own = _ITEM.match(following), _ITEM.match(opening)
    if not marker or marker[0] in f"{BULLETS}-*·・" or line[-1] in ".:;!?":
        return False
    return not own or _style(own[0]) != _style(marker[0])


def _style(marker: str) -> str:
    return re.sub(r"[\w.]*\w", "1", marker)


def opens_item(line: str) -> bool:
    return _ITEM.match(line) is not None


def leads_on(line: str) -> bool:
    """It ends in a word that no sentence ends in."""
    return line.rsplit(maxsplit=1)[-1] in _LEADS_ON


def width_of(line: str) -> int:
    return len(line) if line.isascii() else len(line) + len(_WIDE.findall(line))


def _margin(lines: list[str], is_prose: bool) -> _Margin:
    continued = [
        width_of(line)
        for line, following in pairwise(lines)
        if following[0].islower() and line[-1].isalnum()
    ]
    # Such lines show the margin even where other lines of the paragraph were left unwrapped.
    continued = [width for width in continued if width in _WRAP_WIDTHS]
    if len(continued) > 1:
        usual = median_low(continued)
        alike = sum(abs(width - usual) <= 0.15 * usual for width in continued)
        if alike > len(continued) / 2:
            return _Margin(usual, is_prose, is_wrapped=True)
    width = max(map(width_of, lines))
    # Three or more lines that all start with a capital are a list without bullets.
    flows = len(lines) == 2 or not all(line[0].isupper() or _ITEM.match(line) for line in lines)
    return _Margin(width, is_prose, is_wrapped=flows and width in _WRAP_WIDTHS)


def _is_ragged(lines: list[str]) -> bool:
    """Many lines that stop without punctuation plainly go on, which those of a list do not."""
    goes_on = [
        following[0].islower()
        for line, following in pairwise(lines)
        if line[-1].isalnum() and not _ITEM.match(following)
    ]
    if sum(goes_on) < max(2, len(goes_on) / 3):
        return False
    # Where each sentence was given a line, few of them end anywhere else.
    within = sum(len(_NEXT_SENTENCE.findall(line)) for line in lines)
    return within > sum(line[-1] in ".!?" for line in lines[:-1])


def _wraps(line: str, following: str, margin: _Margin, *, opens_block: bool) -> bool:
    if _ITEM.match(following) or _STANDS_ALONE.match(line) or _STANDS_ALONE.match(following):
        return False
    words = line.split()
    next_word = 2 if _WIDE.match(following) else len(following.split(maxsplit=1)[0])
    # In proportional type, full lines differ in length.
    is_full = width_of(line) + 1 + next_word >= 0.85 * margin.width
    if leads_on(line) and (is_full or margin.is_prose):
        return True
    if margin.is_ragged and (line[-1].isalnum() or line[-1] == ","):
        # A heading is a line of its own, and so has no sentence's end in it.
        is_heading = opens_block and _is_title(words) and not _NEXT_SENTENCE.search(line)
        if not is_heading:
            return True
    if following[0].islower():
        if line[-1] in ":.!?" or not margin.is_prose:
            return line[-1] == "," or (is_full and len(words) > 3)
        if margin.is_ragged and line[-1] == ";":
            return True
        return line[-1] == "," or is_full or len(words) > 2 or bool(_NEXT_SENTENCE.search(line))
    if not (is_full and margin.is_prose and margin.is_wrapped) or line[-1] == ":":
        return False
    return not (opens_block and _is_title(words))


def _is_title(words: list[str]) -> bool:
    long_words = [word for word in words if len(word) > 3 and word[0].isalpha()]
    return (
        words[-1][-1].isalnum()
        and bool(long_words)
        and all(word[0].isupper() for word in long_words)
    )
