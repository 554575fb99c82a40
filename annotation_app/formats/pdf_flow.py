"""Printed lines back into paragraphs. A PDF records only where each line stands."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_high
from typing import NamedTuple

from annotation_app.formats import layout
from annotation_app.formats.notes import Notes

_PAGE_NUMBER = re.compile(
    r"(?i)[-–—\s]*(?:page\s+)?(?:\d{1,4}|[ivx]{1,5})(?:\s*(?:of|/)\s*\d+)?[-–—\s]*"
)
_ENDS_SENTENCE = re.compile(r"[.!?:…。！？][\"'”’»)\]]*$")
_NARROW = re.compile(r"[ijlftrI.,;:'’()\[\]/ -]")
_BROAD = re.compile(r"[A-HJ-Zmw]")
_WORD = re.compile(r"[^\W\d_]+")
_COMPOUND = re.compile(r"\b(?=([^\W\d_]+[-‐][^\W\d_]+))")
_LAST_PART = re.compile(r"\b([^\W\d_]+)[-‐]$")
_UNSPACED = re.compile(r"[\u3000-\u9fff\uff00-\uff60]")
_NEARBY = 6


class Line(NamedTuple):
    text: str
    x: float
    y: float
    """Of the baseline, upwards."""
    size: float


Page = list[Line]


def without_running_heads(pages: list[Page]) -> list[Page]:
    """They stand apart at a page's top or foot, and recur there but for their numbers."""
    size = _body_size(pages)
    edges = [[line for line in _edges(page) if line.size < 1.25 * size] for page in pages]

    def key(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), round(line.y / 4)

    seen = Counter(each for lines in edges for each in set(map(key, lines)))
    often = 2 if len(pages) < 7 else 3
    heads = (
        {line for line in lines if seen[key(line)] >= often or _PAGE_NUMBER.fullmatch(line.text)}
        for lines in edges
    )
    bodies = [
        [line for line in page if line not in of] for page, of in zip(pages, heads, strict=True)
    ]
    # Where that would leave nothing, the pages are merely short and alike.
    return bodies if any(bodies) else pages


def _edges(page: Page) -> Iterator[Line]:
    downwards = sorted(page, key=lambda line: -line.y)
    for lines in (downwards, downwards[::-1]):
        for count, (line, inner) in enumerate(pairwise(lines[:4]), 1):
            if abs(line.y - inner.y) > 1.7 * line.size:
                yield from lines[:count]
                break
    if len(page) == 1:
        yield page[0]


def _body_size(pages: list[Page]) -> float:
    sizes: Counter[float] = Counter()
    for page in pages:
        for line in page:
            sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0)


def paragraphs(pages: list[Page], name: str, notes: Notes) -> Iterator[str]:
    """At least one page must have a line."""
    lines = _with_footnotes_moved(pages)
    hyphens = _Hyphens(lines)
    pieces: list[str] = []
    for line, following, goes_on in zip(
        lines, [*lines[1:], None], [*_wrapping(lines), False], strict=True
    ):
        if following and goes_on:
            pieces.append(hyphens.before(line.text, following.text))
        else:
            yield "".join([*pieces, line.text])
            pieces = []
    notes.remark("words joined across a hyphen at a line's end", name, hyphens.removed)


def _with_footnotes_moved(pages: list[Page]) -> list[Line]:
    """Small print at a page's foot waits for the end of the sentence that it interrupts."""
    small = 0.93 * _body_size(pages)
    lines: list[Line] = []
    waiting: list[Line] = []
    for page in pages:
        end = max((at + 1 for at, line in enumerate(page) if line.size >= small), default=len(page))
        for line in page[:end]:
            if waiting and _ENDS_SENTENCE.search(lines[-1].text):
                lines += waiting
                waiting = []
            lines.append(line)
        waiting += page[end:]
    return lines + waiting


def _length(text: str) -> float:
    """In ems of a usual typeface, since pypdf does not tell where a line ends."""
    narrow, broad = len(_NARROW.findall(text)), len(_BROAD.findall(text))
    return 0.5 * layout.width_of(text) - 0.21 * narrow + 0.2 * broad


def _wrapping(lines: list[Line]) -> Iterator[bool]:
    """For each line but the last, whether its paragraph goes on in the next."""
    pairs = list(pairwise(lines))
    lengths = [_length(line.text) * line.size for line in lines]
    # Lines that stop in mid-sentence show the column's width and the spacing of its lines.
    plain = {
        at for at, (a, b) in enumerate(pairs) if _plainly_goes_on(a.text, b.text) and _alike(a, b)
    }
    steps = {at: (a.y - b.y) / (a.size or 1) for at, (a, b) in enumerate(pairs)}
    usual_step = median_high([steps[at] for at in plain if steps[at] > 0] or [1.2])
    usual_length = median_high([lengths[at] for at in plain] or [max(30 * lines[0].size, *lengths)])
    opening = lines[0].text
    for at, (line, following) in enumerate(pairs):
        near = [lengths[other] for other in range(at - _NEARBY, at + _NEARBY + 1) if other in plain]
        column = median_high(near) if len(near) > 1 else usual_length
        word = following.text[0] if _UNSPACED.match(following.text) else following.text.split()[0]
        is_full = lengths[at] + _length(f" {word}") * line.size > 0.88 * column
        is_close = steps[at] <= 1.15 * usual_step
        if not _alike(line, following):
            # A line may be mostly in a smaller typewriter face.
            is_open = is_close and is_full and not _ENDS_SENTENCE.search(line.text)
            goes_on = is_open and _alike(line, following, within=0.15) and steps[at] > 0
        elif layout.opens_item(following.text):
            goes_on = is_full and is_close and layout.cites(opening, line.text, following.text)
        elif at in plain:
            goes_on = is_full or is_close
        elif is_close and is_full:
            is_set_in = _is_indented(following, line) and not layout.opens_item(line.text)
            is_first_line = at + 1 in plain and _is_indented(following, lines[at + 2])
            goes_on = not (is_first_line or (is_set_in and _ENDS_SENTENCE.search(line.text)))
        else:
            goes_on = is_close and layout.leads_on(line.text)
        yield goes_on
        if not goes_on:
            opening = following.text


def _is_indented(line: Line, beside: Line) -> bool:
    return 0.8 * line.size < line.x - beside.x < 5 * line.size


def _alike(line: Line, other: Line, within: float = 0.07) -> bool:
    return abs(line.size - other.size) <= within * line.size


def _plainly_goes_on(line: str, following: str) -> bool:
    is_open = not _ENDS_SENTENCE.search(line) and not layout.opens_item(following)
    return is_open and following[0].islower() and len(line) > 20


class _Hyphens:
    """Whether a hyphen at a line's end belongs to its word, by how the document spells it."""

    def __init__(self, lines: list[Line]) -> None:
        self.removed = 0
        texts = [line.text.lower() for line in lines]
        text = "\n".join(texts)
        self._compounds = {found.replace("‐", "-") for found in _COMPOUND.findall(text)}
        self._words = set(_WORD.findall(re.sub(r"\b\w+[-‐\xad]\n\w+", " ", text)))
        broken = [parts for pair in pairwise(texts) if (parts := _parts(*pair))]
        joined = sum("".join(parts) in self._words for parts in broken)
        self._is_hyphenated = joined >= sum("-".join(parts) in self._compounds for parts in broken)

    def before(self, line: str, following: str) -> str:
        """The line as it stands before the next in running text."""
        parts = _parts(line.lower(), following.lower())
        if parts and following[0].islower():
            if parts[1] in ("and", "or") and "".join(parts) not in self._words:
                return f"{line} "
            # Typesetters break a compound only at its own hyphens.
            word = line.split()[-1][:-1] + following.split()[0]
            if self._is_one_word(*parts, in_compound="-" in word):
                self.removed += 1
                return line[:-1]
        is_attached = line[-1] in "-‐\xad–—/" and line[-2:-1].strip(" -")
        return line if is_attached or _UNSPACED.match(line[-1]) else f"{line} "

    def _is_one_word(self, left: str, right: str, *, in_compound: bool) -> bool:
        if f"{left}-{right}" in self._compounds:
            return False
        is_adverb = len(left) > 5 and left.endswith("ly")
        are_words = in_compound or is_adverb or {left, right} <= self._words
        return left + right in self._words or (self._is_hyphenated and not are_words)


def _parts(line: str, following: str) -> tuple[str, str] | None:
    left = _LAST_PART.search(line) if line.endswith(("-", "‐")) else None
    right = _WORD.match(following)
    return (left[1], right[0]) if left and right else None
