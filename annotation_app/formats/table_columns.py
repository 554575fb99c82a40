"""Finds a table's header, and proposes what its columns are for."""

import re
from collections.abc import Sequence
from dataclasses import replace
from statistics import mean, median_low
from typing import Any

from annotation_app.errors import Refusal, TooLarge
from annotation_app.formats.cells import EXPORT_COLUMNS, LEVEL_COLUMNS
from annotation_app.formats.label_paths import clean_name, name_key
from annotation_app.formats.limits import MAX_COLUMNS
from annotation_app.formats.mark_columns import are_clearly_labels, mark_columns
from annotation_app.formats.reading import ColumnsNeeded
from annotation_app.formats.records import Columns

Row = list[str]
Header = tuple[str, ...]

HEADER_ROWS = 50
PROPOSAL_ROWS = 1000
ALL_MARKS = "*"

# Best first.
_TEXT = ("text", "sentence", "fulltext", "documenttext", "sentencetext", "texts", "sentences")
_MAYBE_TEXT = (
    *("content", "body", "paragraph", "passage", "segment", "utterance", "abstract"),
    *("description", "message", "comment", "response", "review", "tweet"),
)
_ID = ("id", "uid", "sentenceid", "unitid", "textid", "documentid", "docid")
_ANNOTATOR = ("annotator", "coder", "rater", "annotatorid", "coderid", "raterid")
_LABELS = ("labels", "label", "move", "moves", "coarselabel", "annotation", "annotations")
_LABEL_NAMES = ("labeltext", "labelname", "labelnames")
"""Hugging Face data sets have these beside a `label` that is a number."""
# These are metadata as often as not, so their values decide.
_MAYBE_LABELS = ("code", "codes", "category", "categories", "tag", "tags")
_MOVES = ("move", "moves", "coarselabel", "coarse", "label", "labels")
_STEPS = ("step", "steps", "finelabel", "fine", "sublabel")
_KNOWN = frozenset((*_TEXT, *_MAYBE_TEXT, *_ID, *_ANNOTATOR, *_LABELS, *_STEPS))
_PUNCTUATION = re.compile(r"[\s_.()-]+")
_EXPORT_ROLES: dict[str, Any] = {name: name for name in ("text", "id", "annotator", "labels")}
_PROSE_CHARS = 25
_UNIT_CHARS = 500
_LABEL_CHARS = 60
_FEW_LABELS = 12


def _key(name: str) -> str:
    return _PUNCTUATION.sub("", name).casefold()


def names_text(names: Sequence[str]) -> bool:
    return any(_key(name) in _TEXT for name in names)


def may_name_text(names: Sequence[str]) -> bool:
    return any(_key(name) in _TEXT + _MAYBE_TEXT for name in names)


def names_annotator_or_step(names: Sequence[str]) -> bool:
    return any(_key(name) in _ANNOTATOR + _STEPS for name in names)


def has_familiar_name(names: Sequence[str]) -> bool:
    return any(_key(name) in _KNOWN for name in names)


def _filled(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())


def find_header(rows: Sequence[Row], given: Columns | None) -> tuple[int, int]:
    """Which of a table's first rows is its header, and how many familiar names it has."""
    named = set(map(_key, given.named())) if given else set()
    widths = [_filled(row) for row in rows]
    if not any(widths):
        raise Refusal("the table is empty. It needs a header row, and a row for each text.")
    usual = median_low(width for width in widths if width)
    first_full = next(index for index, width in enumerate(widths) if width >= usual)
    best, best_score = first_full, 0
    for index, row in enumerate(rows):
        keys = {_key(cell) for cell in row if len(cell) < 200}
        score = len(keys & _KNOWN) + len(keys & named)
        # Further down, one familiar word may just be a value.
        if score > best_score and (index <= first_full or score > 1):
            best, best_score = index, score
    return best, best_score


def header_names(row: Row) -> Header:
    """A distinct name for each column, so that none hides another."""
    if len(row) > MAX_COLUMNS:
        raise TooLarge(f"the table has more than {MAX_COLUMNS:,} columns. Remove some.")
    names: dict[str, str] = {}
    for number, cell in enumerate(row, 1):
        name = clean_name(cell) or f"column {number}"
        while name_key(name) in names:
            name += f" ({number})"
        names[name_key(name)] = name
    return tuple(names.values())


def export_key(name: str) -> str:
    """An export's `not_asked`, also where someone has made it `Not asked`."""
    return name_key(name).replace(" ", "_")


def is_export(header: Header) -> bool:
    return set(EXPORT_COLUMNS) <= set(map(export_key, header))


def choose_columns(header: Header, sample: Sequence[Row], given: Columns | None) -> Columns:
    """The columns to use, spelled as in the header."""
    given = _match(header, given or Columns())
    cells = {
        name: [row[index] if index < len(row) else "" for row in sample]
        for index, name in enumerate(header)
    }
    if given.text:
        columns = given
    elif is_export(header):
        columns = _match(header, replace(given, **_EXPORT_ROLES))
    else:
        columns = _propose(header, cells, given)
    if ALL_MARKS in columns.marks and ALL_MARKS not in header:
        free = {name: cells[name] for name in header if name not in columns.named()}
        named = [name for name in columns.marks if name != ALL_MARKS]
        columns = replace(columns, marks=(*named, *mark_columns(free)))
    return columns


def _match(header: Header, given: Columns) -> Columns:
    spelled = {name_key(name): name for name in header}

    def find(name: str) -> str:
        if name_key(name) not in spelled:
            raise ColumnsNeeded(f"there is no column “{name}”. {_choices(header)}", header)
        return spelled[name_key(name)]

    text, id_column, annotator, labels, steps = (name and find(name) for name in given.single())
    columns = Columns(text or "", id_column, annotator, labels, steps)
    marks = [name if name == ALL_MARKS else find(name) for name in given.marks]
    columns = replace(columns, marks=tuple(n for n in marks if n not in columns.named()))
    ignore = tuple(name for name in map(find, given.ignore) if name not in columns.named())
    columns = replace(columns, ignore=ignore)
    if columns.steps and not columns.labels:
        raise ColumnsNeeded("a column of steps needs a column of moves. Choose one.", header)
    return columns


def _propose(header: Header, cells: dict[str, list[str]], given: Columns) -> Columns:
    names = [name for name in reversed(header) if name not in given.named()]
    # A nested key, such as `row.text`, counts by its last part.
    nested = [name for name in names if not name.startswith("meta.")]
    by_key = {_key(name.rpartition(".")[2]): name for name in nested}
    by_key = {key: name for key, name in by_key.items() if key not in _ID}
    by_key |= {_key(name): name for name in names}

    def first(keys: Sequence[str]) -> str | None:
        return next((by_key[key] for key in keys if key in by_key), None)

    steps, moves = first(_STEPS), first(_MOVES)
    if by_key.keys() >= {"labels", *LEVEL_COLUMNS}:
        steps = None  # What is left of an export, whose moves and steps are not listed in pairs.
    labels, steps = (moves, steps) if moves and steps else (first(_LABELS) or steps, None)
    if labels is None or not any(map(str.isalpha, "".join(cells[labels]))):
        labels = first(_LABEL_NAMES) or labels
    if given.marks:
        labels = steps = None
    id_column, annotator = first(_ID), first(_ANNOTATOR)
    free = [name for name in names[::-1] if name not in (labels, steps, id_column, annotator)]
    text = first(_TEXT) or _prose_column({name: cells[name] for name in free})
    if text is None or any(name_key(name).startswith(name_key(text) + " (") for name in free):
        raise ColumnsNeeded(
            f"it is not clear which column holds the text. {_choices(header)} "
            "If those are not column names, add a header row with “text” above the texts.",
            header,
        )
    marks = given.marks
    if not (labels or marks) and median_low(map(len, cells[text] or [""])) <= _UNIT_CHARS:
        others = [n for n in free if n != text and not _key(n).startswith(_ANNOTATOR)]
        found = mark_columns({name: cells[name] for name in others})
        marks = found if are_clearly_labels({name: cells[name] for name in found}) else ()
        named = (by_key[key] for key in _MAYBE_LABELS if key in by_key)
        sets = (name for name in named if name != text and _is_label_set(cells[name]))
        labels = None if marks else next(sets, None)
    if id_column and _key(id_column) != "id":
        # A document's id beside each of its sentences groups the rows, and does not name them.
        ids = cells[id_column]
        if len(set(zip(ids, cells[text], strict=True))) > len(set(ids)):
            id_column = None
    return Columns(text, id_column, annotator, labels, steps, marks, given.ignore)


def _is_label_set(column: list[str]) -> bool:
    """Short names that recur, or so few that they need not. Numbers are likelier to be ids."""
    values = [name_key(part) for cell in column for part in re.split("[;|,]", cell) if part.strip()]
    distinct = set(values)
    if not values or any(len(v) > _LABEL_CHARS or not any(map(str.isalpha, v)) for v in distinct):
        return False
    has_digits = any(character.isdigit() for value in distinct for character in value)
    return 2 * len(distinct) <= len(values) or (len(distinct) <= _FEW_LABELS and not has_digits)


def _prose_column(cells: dict[str, list[str]]) -> str | None:
    """The column that is far longer than any other, if its header reads as a name."""
    lengths = {name: mean(map(len, column or [""])) for name, column in cells.items()}
    ranked = sorted(lengths, key=lengths.__getitem__, reverse=True)
    if not ranked:
        return None
    longest, runner_up = ranked[0], lengths[ranked[1]] if len(ranked) > 1 else 0
    if _key(longest) in _MAYBE_TEXT:
        return longest if lengths[longest] >= 2 * runner_up else None
    is_name = len(longest.split()) <= 2 and len(longest) < _PROSE_CHARS and longest[-1].isalnum()
    is_prose = lengths[longest] >= max(_PROSE_CHARS, 3 * runner_up) and any(
        " " in cell or not cell.isascii() for cell in cells[longest]
    )
    return longest if is_name and is_prose else None


def _choices(header: Header) -> str:
    shown = ", ".join(f"“{name[:40]}”" for name in header[:20])
    return f"Choose from {shown}{', …' if len(header) > 20 else ''}."
