"""Sentences: the layout first, then list items within a line, then sentencex."""

import re
from collections.abc import Iterator
from itertools import pairwise

import sentencex

from annotation_app.formats import layout
from annotation_app.formats.layout import BULLET, BULLETS, LINE_BREAKS, NUMBER, Range
from annotation_app.formats.limits import storable

# Most short records have nothing that could end a sentence early, and skip all the work.
_PLAIN_SENTENCE = re.compile(r"[^\W_][a-zA-Z ,\w'’\"/%$&()-]*+[.!?]?")
# Text copied from a web page often keeps its list markers and loses its line breaks.
_BEFORE_INLINE_ITEM = re.compile(
    rf"""[.:;!?){BULLETS}] (?:
        (?<=[{BULLETS}])
        | (?<=[.:;!?]) \s* (?=[-*–·]\ ?[A-Z])
        | (?<=[.:;!?]) \s* (?=\*(?:\d\d?|[a-h])[.)]\s+[A-Z])
        | (?<=\)) (?=[*·][A-Z])
        | (?: (?<=\D[:;]) | (?<=[a-z]{{4}}\.) | (?<=\)\.) ) \s* (?=\(?(?:\d\d?|[a-h])[.)]\s+[A-Z])
        | (?<=;) \s* (?i:and|or),?\s* (?=\(?(?:\d\d?|[a-h])[.)]\s+[A-Z]|\d\d?\.\s)
        | (?<=\D[:;]) \s* (?=\d\d?\.\s+[a-z]|-\ \d)
        | (?<=[a-z]:) (?=[A-Z][a-z])
    )""",
    re.VERBOSE,
)
_OPENING = re.compile(rf"\s*(?:(?:{BULLET}|#{{1,6}}(?=\s))\s*)?(?P<number>{NUMBER}\s*)?")
# sentencex cuts inside addresses, and does not cut at all within what it takes for a list item.
_ADDRESS = re.compile(r"(?:https?://|www\.)\S*[\w/]")
_ENUMERATOR = re.compile(r" \(?(?:\d\d?|[a-z]|[ivx]{2,4})\)")
_FALSE_CUT = re.compile(r"(?<=\b[A-Z]\.)[A-Z]|(?<=[.!?\]])[a-z,;]")
_CLOSERS = re.compile(r"[)\]”’»」』）*]+(?=\s|$)|[)\]”」』）]+")
_WORD = re.compile(r"[^\W_]")
_CONNECTIVE = r"[-–—*\s]*(?i:and/or|and|or)[-–—*,:\s]*"
_NOT_A_SENTENCE = re.compile(
    rf"{_CONNECTIVE}|(?:{_CONNECTIVE}|(?i:fig\.|figure|table)\s+)?{NUMBER}"
)
# sentencex looks ahead for closing quotes and brackets, so its time can outgrow its input.
_WINDOW = 10_000


def sentences(text: str) -> list[Range]:
    if _PLAIN_SENTENCE.fullmatch(text) and text[-1] != " ":
        return [(0, len(text))]
    text = storable(text)
    found: list[Range] = []
    waiting: int | None = None
    for start, end in _pieces(text):
        has_words = _WORD.search(text, start, end)
        if found and waiting is None and not has_words:
            found[-1] = found[-1][0], end
            continue
        first = start if waiting is None else waiting
        if not has_words or _NOT_A_SENTENCE.fullmatch(text, first, end):
            waiting = first
        else:
            found.append((first, end))
            waiting = None
    if waiting is not None:
        found.append((waiting, end))
    return found


def _pieces(text: str) -> Iterator[Range]:
    column = layout.wrap_column(text)
    for paragraph in layout.paragraphs(text):
        for start, end in layout.blocks(text, *paragraph, column):
            # A bullet opens the next item, and other punctuation closes the last one.
            cuts = (
                match.start() if match[0] in BULLETS else match.end()
                for match in _BEFORE_INLINE_ITEM.finditer(text, start, end)
            )
            for left, right in pairwise([start, *cuts, end]):
                yield from _item_sentences(text, left, right)


def _item_sentences(text: str, start: int, end: int) -> Iterator[Range]:
    """A bullet stays outside the first sentence; a number stays in, since others refer to it."""
    opening = _OPENING.match(text, start, end)
    assert opening is not None
    body = opening.end()
    left = opening.start("number") if opening["number"] else body
    cuts = () if _PLAIN_SENTENCE.fullmatch(text, body, end) else _cuts(text[body:end])
    for cut in [*cuts, end - body]:
        piece = layout.trimmed(text, left, body + cut)
        if piece[0] < piece[1]:
            yield piece
        left = body + cut


def _cuts(prose: str) -> Iterator[int]:
    for line_break in LINE_BREAKS:
        prose = prose.replace(line_break, " ")
    if "://" in prose or "www." in prose:
        prose = _ADDRESS.sub(lambda match: "0" * len(match[0]), prose)
    if ")" in prose:
        prose = _ENUMERATOR.sub(lambda match: " ".ljust(len(match[0]), "0"), prose)
    origin = last = 0
    while origin < len(prose):
        window = prose[origin : origin + _WINDOW]
        # The indices count code points. The last is only the window's end.
        ends = [found["end_index"] for found in sentencex.get_sentence_boundaries("en", window)]
        for cut in (origin + end for end in ends[:-1]):
            if cut > last and not _FALSE_CUT.match(prose, cut):
                closers = _CLOSERS.match(prose, cut)
                last = closers.end() if closers else cut
                yield last
        if origin + _WINDOW >= len(prose):
            return
        origin = max(last, origin + _WINDOW // 2)
