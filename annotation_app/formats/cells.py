"""How labels, spans and text that looks like a formula are written in a table's cells."""

import ast
import json
import re
from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any

from annotation_app.errors import Refusal
from annotation_app.formats.json_values import to_integer, to_labels, to_objects, to_span
from annotation_app.formats.label_paths import join_path, name_key, split_path
from annotation_app.formats.limits import checked_label
from annotation_app.formats.records import Span

EXPORT_COLUMNS = (
    *("id", "document", "start", "end", "annotator", "text"),
    *("labels", "state", "disputed", "not_asked", "spans"),
)
LEVEL_COLUMNS = ("moves", "steps")
"""An export repeats its labels in these, for spreadsheets. `labels` comes first when read."""
CHECK_COLUMNS = ("accepted", "rejected")
NO_LABEL = "(none)"

_SEPARATOR = re.compile(r"[;|\r\n]")
_LIST = re.compile(r"""\[\s*(?:["'\d].*)?\]""", re.DOTALL)
# Apostrophes are skipped so that a text which really starts with '= survives the round trip.
_FORMULA = re.compile(r"'*[\t\r]|['\s]*[-=+@－＝＋＠]")
_by_start = itemgetter("start")


def defused(cell: str) -> str:
    """A spreadsheet shows a cell that starts with an apostrophe, and never runs it."""
    return "'" + cell if _FORMULA.match(cell) else cell


def restored(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


@lru_cache(maxsize=4096)
def write_labels(labels: tuple[str, ...]) -> str:
    cell = "; ".join(labels)
    if _names(cell) != labels:
        return json.dumps(labels, ensure_ascii=False)
    return cell


@lru_cache(maxsize=4096)
def write_levels(labels: tuple[str, ...]) -> tuple[str, str]:
    """A cell with each move once, and a cell with the steps, all by their bare names."""
    names = [split_path(label) for label in labels]
    moves = tuple(dict.fromkeys(move for move, _ in names))
    return write_labels(moves), write_labels(tuple(step for _, step in names if step))


@lru_cache(maxsize=4096)
def read_labels(cell: str, step_cell: str | None = None) -> tuple[str, ...] | None:
    """The labels of a cell, or of a move cell and its step cell. None where they are empty."""
    if not cell.strip() and not (step_cell or "").strip():
        return None
    paths = _names(cell) if step_cell is None else _pair(_names(cell), _names(step_cell))
    return tuple(dict.fromkeys(map(checked_label, paths)))


def with_known_labels_apart(cell: str, known: frozenset[str]) -> str:
    """`A, B` as `A;B`, where both are known labels and no known label is called `A, B`."""
    if "," not in cell or is_list(cell):
        return cell
    names: list[str] = []
    for name in _SEPARATOR.split(cell):
        parts = name.split(",")
        is_several = name_key(name) not in known and known.issuperset(map(name_key, parts))
        names += parts if is_several else [name]
    return ";".join(names)


def is_list(cell: str) -> bool:
    return _LIST.fullmatch(cell.strip()) is not None


def _names(cell: str) -> tuple[str, ...]:
    if is_list(cell):
        # Data frames write lists in Python's notation.
        for parse in json.loads, ast.literal_eval:
            try:
                return to_labels(parse(cell.strip()), "the cell")
            except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError, Refusal):
                continue
    names = (name.strip() for name in _SEPARATOR.split(cell))
    return tuple(name for name in names if name and name.lower() != NO_LABEL)


def _pair(moves: Sequence[str], steps: Sequence[str]) -> Sequence[str]:
    if not steps:
        return [join_path(move) for move in moves]
    if len(moves) == 1:
        moves = [moves[0]] * len(steps)
    if len(moves) != len(steps):
        raise Refusal(
            f"the steps “{'; '.join(steps)[:80]}” have {len(moves) or 'no'} moves beside them. "
            "Give one move for all the steps, or one for each step in the same order."
        )
    return [_step_path(move, step) for move, step in zip(moves, steps, strict=True)]


def _step_path(move: str, step: str) -> str:
    prefix, rest = split_path(step)
    return join_path(move, rest if rest and name_key(prefix) == name_key(move) else step)


def listed_spans(
    text: str, agreed: Sequence[Span], disputed: Sequence[Span]
) -> list[dict[str, Any]]:
    """In reading order, with the document's offsets and their quotes."""
    listed = [
        {**span._asdict(), "text": text[span.start : span.end], **mark}
        for spans, mark in ((agreed, {}), (disputed, {"disputed": True}))
        for span in spans
    ]
    return sorted(listed, key=_by_start)


def write_spans(text: str, agreed: Sequence[Span], disputed: Sequence[Span]) -> str:
    return json.dumps(listed_spans(text, agreed, disputed), ensure_ascii=False)


def read_spans(cell: str, start_cell: str, text: str) -> tuple[list[Span], list[Span]]:
    """The agreed and the disputed spans, with offsets into the row's own text."""
    try:
        items, origin = to_objects(json.loads(cell), "spans"), int(start_cell)
    except (ValueError, RecursionError):
        raise Refusal(
            "the “spans” or “start” cell is not as it was exported. Restore it, or empty “spans”."
        ) from None
    agreed: list[Span] = []
    disputed: list[Span] = []
    for item in items:
        for key in "start", "end":
            item[key] = to_integer(item.get(key), f"a span's “{key}”") - origin
        (disputed if item.get("disputed") else agreed).append(to_span(item, text))
    return agreed, disputed
