"""Sentences: the layout first, then sentencex within each block."""

import re
from collections.abc import Iterator

import sentencex

from annotation_app.formats import layout
from annotation_app.formats.layout import BULLET, BULLETS, LINE_BREAKS, NUMBER, Range
from annotation_app.formats.limits import storable

_LEADING_BULLET = re.compile(rf"(?:{BULLET}|#{{1,6}}(?=\s))\s*")
_INLINE_ITEM = re.compile(rf"[{BULLETS}]")
_ONLY_NUMBER = re.compile(NUMBER)
_WORD = re.compile(r"[^\W_]")
_BREAKS = re.compile(f"[{LINE_BREAKS}]")
_PLAIN_SENTENCE = re.compile(r"[^\W_][\w ,'’\"/%$&()-]*[.!?]?")


def sentences(text: str) -> list[Range]:
    if _PLAIN_SENTENCE.fullmatch(text) and text[-1] != " ":
        return [(0, len(text))]
    found: list[Range] = []
    for paragraph in layout.paragraphs(text):
        for start, end in layout.blocks(text, *paragraph):
            found.extend(_pieces(text, start, end))
    return found


def _pieces(text: str, start: int, end: int) -> Iterator[Range]:
    block = _BREAKS.sub(" ", storable(text[start:end]))
    left = 0
    for right in [
        *(b["end_index"] for b in sentencex.get_sentence_boundaries("en", block)),
        len(block),
    ]:
        a, b = layout.trimmed(block, left, right)
        if a < b:
            yield start + a, start + b
        left = right
