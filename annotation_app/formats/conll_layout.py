"""Tells from the first lines of a CoNLL file which column holds what."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

DOCUMENT_START = "-DOCSTART-"
TAG = re.compile(r"([BIESLUM])(?:[-_](.*\S))?")
NO_TAG = frozenset({"O", "_", "-", "", "B-O", "I-O"})
FILLER = " -X- _ "
"""Label Studio's two middle columns."""
MISC_TAG = re.compile(r"(?:^|\|)(?:NER?|name)=([^|]+)", re.IGNORECASE)
WORD_NUMBER = re.compile(r"(\d{1,9})(?:([-.])(\d{1,9}))?")

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n)|([^\r\n]+)")
_GAP = re.compile(r"[ \t]+")
_SAMPLE_LINES = 5_000
_CONLL_U_COLUMNS = 10
_PLAIN_TAG = re.compile(r"O|[BIESLUM]-[^\W\d].*")
_PLAIN_LINE = re.compile(r"[ \t|](?:O|[BIESLUM]-\S+)(?:\s|$)|^1\t|^1-\d+\t")
_CONVINCING_TOKENS = 20


class Layout(NamedTuple):
    separator: str
    """A tab, a space, FILLER, or `|` where each line is a sentence."""
    width: int
    token: int
    """1 where the words are numbered."""
    tag: int | None
    is_conll_u: bool = False
    has_prefixes: bool = False
    """Otherwise a tag may be a label by itself."""

    def cells(self, line: str) -> list[str]:
        if self.separator == "|":
            return line.rsplit("|", self.width - 1)
        if self.separator == " ":
            # A tag in the last column may hold spaces.
            cuts = self.width - 1 if self.tag == self.width - 1 else 0
            cells = _GAP.split(line.strip(" \t"), cuts)
            if cuts and " " in cells[-1] and line[0] != "#" and not TAG.fullmatch(cells[-1]):
                # Or it is the token that does.
                from_the_end = line.strip(" \t").rsplit(None, cuts)
                cells = from_the_end if _PLAIN_TAG.fullmatch(from_the_end[-1]) else cells
            return ["", *cells] if len(cells) < self.width and line[0] == " " else cells
        return line.split(self.separator)


def lines_of(pieces: Iterable[str]) -> Iterator[str]:
    """`splitlines` would also break at characters that a token may be."""
    return (found[1] or found[2] or "" for piece in pieces for found in _LINE.finditer(piece))


def _token_lines(start: str) -> Iterator[str]:
    lines = islice(lines_of([start]), _SAMPLE_LINES)
    return (line for line in lines if line.strip() and not line.startswith(("#", DOCUMENT_START)))


def layout_of(start: str) -> Layout:
    lines = list(_token_lines(start))
    separator, rows = _cut(lines)
    widths = Counter(map(len, rows))
    usual = max(widths, key=widths.__getitem__, default=2)
    # Tags with spaces make rows longer, but never those of untagged tokens.
    untagged = Counter(len(row) for row in rows if len(row) > 1 and row[-1] == "O")
    width = max(untagged, key=untagged.__getitem__, default=usual)
    columns = list(zip(*(row[:width] for row in rows if len(row) >= width), strict=True))
    is_numbered = width > 2 and _counts_words(columns[0])
    if is_numbered and width == _CONLL_U_COLUMNS:
        is_tagged = any(MISC_TAG.search(cell) for cell in columns[-1])
        return Layout(separator, width, 1, width - 1 if is_tagged else None, is_conll_u=True)
    token = int(is_numbered)
    # After numbered words the outermost names come first. CoNLL-2003 has its chunks first.
    order = range(2, width) if is_numbered else range(width - 1, 0, -1)
    cells = [(index, [cell.strip() for cell in columns[index]]) for index in order if columns]
    with_prefixes = (index for index, column in cells if _holds_tags(column))
    bare = (index for index, column in cells if "O" in column)
    tag = next(with_prefixes, next(bare, None))
    tags = [cell for cell in dict(cells).get(tag or 0, ()) if cell not in NO_TAG]
    has_prefixes = sum(bool(TAG.fullmatch(cell)) for cell in tags) * 2 > len(tags)
    return Layout(separator, width, token, tag, has_prefixes=has_prefixes)


def _cut(lines: Sequence[str]) -> tuple[str, list[list[str]]]:
    for separator in FILLER, "\t":
        if sum(separator in line.rstrip() for line in lines) * 2 > len(lines):
            return separator, [line.rstrip().split(separator) for line in lines]
    rows = [_GAP.split(line.strip(" \t")) for line in lines]
    if rows and all("|" in word[1:] for row in rows for word in row):
        return "|", [word.split("|") for row in rows for word in row]
    return " ", rows


def _counts_words(column: Sequence[str]) -> bool:
    numbered = sum(bool(WORD_NUMBER.fullmatch(cell)) for cell in column)
    return numbered > 0.9 * len(column) and column[0].partition("-")[0] in ("0", "1")


def _holds_tags(column: Sequence[str]) -> bool:
    filled = [cell for cell in column if cell == "O" or cell not in NO_TAG]
    return sum(cell == "O" or bool(TAG.fullmatch(cell)) for cell in filled) > 0.9 * len(filled)


def is_plainly_conll(start: str) -> bool:
    """For a file whose name does not say so. One line of prose, or a header, rules it out."""
    first = next(_token_lines(start), "")
    if start.startswith("#FORMAT=") or not _PLAIN_LINE.search(first):
        return False
    layout, lines = layout_of(start), list(_token_lines(start))
    if layout.separator == "|":
        lines = [word for line in lines for word in line.split()]
    rows = [layout.cells(line.rstrip()) for line in lines]
    if not rows or any(len(row) < layout.width for row in rows):
        return False
    if layout.is_conll_u:
        return "# text =" in start or "# sent_id" in start
    if layout.tag is None or any(" " in row[layout.token].strip() for row in rows):
        return False
    tags = {row[layout.tag].strip() for row in rows}
    # A table's further columns are its content, but those of numbered words are only remarks.
    if not layout.token and any(len(row) > layout.width for row in rows):
        return False
    if "O" not in tags or not all(map(_PLAIN_TAG.fullmatch, tags)):
        return False
    return len(tags) > 1 or len(rows) >= _CONVINCING_TOKENS
