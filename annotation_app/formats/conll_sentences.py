"""A CoNLL file's lines as sentences of tagged tokens, with the comments above each."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from annotation_app.errors import Refusal, TooLarge
from annotation_app.formats.conll_layout import (
    DOCUMENT_START,
    MISC_TAG,
    NO_TAG,
    TAG,
    WORD_NUMBER,
    Layout,
)
from annotation_app.formats.limits import MAX_DOCUMENT_CHARS
from annotation_app.formats.notes import Notes

NEW_DOCUMENT = "newdoc"
_KNOWN = re.compile(
    r"#\s*(?:(newdoc)(?:[ _]id\s*=(.*))?\s*"
    r"|(text|annotator|document|units|offsets|labels|not_asked|source|tags)\s*=(.*))"
)
OTHER_COMMENTS = "comments that Movestep has no place for, such as sentence ids"
WIDENED = "contractions that took the tag of one of their words"


@dataclass(slots=True)
class Sentence:
    place: str = ""
    comments: dict[str, str] = field(default_factory=dict)
    tokens: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    unspaced: set[int] = field(default_factory=set)
    """The tokens that no space follows."""


def sentences_in(
    name: str, lines: Iterable[str], layout: Layout, notes: Notes
) -> Iterator[Sentence]:
    comments: dict[str, str] = {}
    rows: list[list[str]] = []
    first = size = 0

    def finished() -> Sentence:
        nonlocal comments, rows, size
        sentence = Sentence(f"{name}, line {first}", comments)
        _fill(sentence, rows, layout, notes)
        comments, rows, size = {}, [], 0
        return sentence

    for number, line in enumerate(lines, 1):
        is_comment = line[:1] == "#" and _is_comment(line, layout, in_sentence=bool(rows))
        if is_comment or not line.strip() or line.startswith(DOCUMENT_START):
            if rows:
                yield finished()
            if line.startswith(DOCUMENT_START):
                comments.setdefault(NEW_DOCUMENT, "")
            elif known := _KNOWN.fullmatch(line):
                comments[known[1] or known[3]] = (known[2] or known[4] or "").strip()
            elif is_comment:
                notes.lose(OTHER_COMMENTS, f"{name}, line {number}")
            continue
        first = first if rows else number
        for word in line.split() if layout.separator == "|" else (line,):
            cells = layout.cells(word)
            if len(cells) != layout.width:
                cells = _evened(cells, layout, f"{name}, line {number}", notes)
            if layout.has_prefixes and (tag := cells[layout.tag or 0].strip()) not in NO_TAG:
                _require_prefix(tag, f"{name}, line {number}")
            rows.append(cells)
            size += len(cells[layout.token]) or 1
        if size > MAX_DOCUMENT_CHARS:
            raise TooLarge(
                f"{name}, line {first}: the sentence has more than {MAX_DOCUMENT_CHARS:,} "
                "characters. Put an empty line after each sentence."
            )
        if layout.separator == "|":
            yield finished()
    if rows:
        yield finished()


def _is_comment(line: str, layout: Layout, *, in_sentence: bool) -> bool:
    """`#` and hashtags are tokens too."""
    if layout.token or _KNOWN.fullmatch(line):
        return True
    cells = layout.cells(line.split()[0] if layout.separator == "|" else line.rstrip())
    if len(cells) <= (layout.tag or layout.width - 1):
        return True
    tag = cells[layout.tag or -1]
    return not (in_sentence or tag == "O" or TAG.fullmatch(tag) or "\t" in line)


def _evened(cells: list[str], layout: Layout, place: str, notes: Notes) -> list[str]:
    """Some corpora fill the columns after the tag only where there is something to say."""
    # Contractions often have no more than their number and their form.
    is_contraction = layout.token and len(cells) > 1 and "-" in cells[0]
    has_more = bool("".join(cells[layout.width :]).strip())
    lacks_some = len(cells) <= (layout.tag or layout.width - 1) and not is_contraction
    if lacks_some or (has_more and (layout.tag is None or layout.is_conll_u)):
        raise Refusal(
            f"{place}: the number of columns is {len(cells)}, but {layout.width} in most lines. "
            "Put one token on each line, with the same columns for all."
        )
    notes.lose("tokens' columns that most lines lack", place, has_more)
    return [*cells, *["_"] * layout.width][: layout.width]


def _require_prefix(tag: str, place: str) -> None:
    if not TAG.fullmatch(tag):
        raise Refusal(
            f"{place}: “{tag[:40]}” is not a tag like the others. Make it O, or a label after a "
            "prefix such as B- or I-. If the line is a header, remove it."
        )


def _fill(sentence: Sentence, rows: list[list[str]], layout: Layout, notes: Notes) -> None:
    if layout.is_conll_u:
        for row in rows:
            found = MISC_TAG.search(row[-1])
            row.append(found[1] if found else "_")
    column = -1 if layout.is_conll_u else layout.tag
    if layout.token:
        rows = list(_surface_words(rows, column or -1, sentence, notes))
    sentence.tokens = [row[layout.token].strip() for row in rows]
    sentence.tags = [row[column].strip() if column else "_" for row in rows]
    if layout.is_conll_u:
        sentence.unspaced |= {i for i, row in enumerate(rows) if "SpaceAfter=No" in row[-2]}


def _surface_words(
    rows: list[list[str]], tag: int, sentence: Sentence, notes: Notes
) -> Iterator[list[str]]:
    """Without empty nodes (`8.1`). A contraction (`1-2`) gives way to words that spell it."""
    index = given = 0
    while index < len(rows):
        row, index = rows[index], index + 1
        number = None if row[0].isdigit() else WORD_NUMBER.fullmatch(row[0])
        if number and number[2] == ".":
            continue
        count = max(int(number[3]) - int(number[1]) + 1, 0) if number else 0
        words, index = rows[index : index + count], index + count
        if words and "".join(word[1] for word in words) == row[1]:
            is_last_unspaced = any("SpaceAfter=No" in cell for cell in row[2:])
            sentence.unspaced.update(range(given, given + len(words) - 1 + is_last_unspaced))
        elif words:
            tags = [word[tag] for word in words if word[tag] not in NO_TAG]
            if tags and (len(tags) < len(words) or len({each[2:] for each in tags}) > 1):
                notes.remark(WIDENED, sentence.place)
            row[tag] = tags[0] if tags else words[0][tag]
            words = [row]
        given += len(words) or 1
        yield from words or [row]
