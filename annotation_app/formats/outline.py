"""Reads a pasted codebook: an indented or numbered list, or the rows of a spreadsheet."""

import csv
import io
import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from annotation_app.errors import Refusal
from annotation_app.formats.label_paths import clean_name, name_key, split_path

_MARKER = re.compile(
    r"""(?: (?P<bullet>[-*+•‣–—·\uf0b7]) | (?P<hollow>◦|o(?=\t)) | (?P<square>[▪\uf0a7])
        | (?P<number>\(?\d+(?:[.)]|\.0|(?=\t))) | (?P<dotted>\d+(?:\.\d+)+\.?)
        | (?P<lettered>\d+[a-zA-Z](?:[.)]|(?=\t)))
        | \(?(?P<letters>[a-z]|[ivx]{2,4}|(?:[A-Z]|[IVX]{2,4})(?![.]\ [a-z]))[.)]
    )\s+""",
    re.VERBOSE,
)
_NAMED_STEP = re.compile(r"step\s*\d", re.IGNORECASE)
# "Move 1: Setting the scene" is how many codebooks name a label, not a name and its definition.
_AFTER_COLON = re.compile(r"(?<!\d)(?<!\d[A-Za-z]):\s+|\t+")
_AFTER_DASH = re.compile(rf"{_AFTER_COLON.pattern}|(?<!\d)(?<!\d[A-Za-z])[ \xa0][-–—]\s+")
_HEADINGS = {
    "move": re.compile(r"(?:move|label|code|category|categorie|theme|name)s?(?: name)?"),
    "step": re.compile(r"(?:step|sub-? ?(?:label|code|category|categorie|theme))s?(?: name)?"),
    "definition": re.compile(r"(?:\w+ )?(?:definition|description|meaning)s?"),
}
_WORDS_IN_A_NAME = 4

Row = list[str]


class Entry(NamedTuple):
    move: str
    step: str | None
    definition: str


def read_outline(text: str) -> list[Entry]:
    """The labels in order. A move comes before its steps, and may come more than once."""
    if not text.strip():
        raise Refusal("The list is empty. Put one label on each line.")
    text = textwrap.dedent("\n".join(text.splitlines()))
    if rows := _table(text):
        return list(_from_rows(rows))
    entries = _from_list(text, _AFTER_DASH)
    # In "Skills - Social" above "Skills - Technical", the dash is part of the names.
    if len(set(entries)) > len({entry[:2] for entry in entries}):
        entries = _from_list(text, _AFTER_COLON)
    return list(_from_paths(entries)) if are_paths(entries) else entries


def _from_list(text: str, separator: re.Pattern[str]) -> list[Entry]:
    lines = [(n, line) for n, line in enumerate(text.splitlines(), start=1) if line.strip()]
    depths = [_indent(line) for _, line in lines]
    if not any(depths):
        depths = list(_depths_by_marker([line for _, line in lines]))
    entries: list[Entry] = []
    margin, step_depth = depths[0], 0
    for (number, line), depth in zip(lines, depths, strict=True):
        name, definition = _name_and_definition(line, separator)
        if depth <= margin:
            entries.append(Entry(name, None, definition))
            margin, step_depth = depth, 0
            continue
        step_depth = step_depth or depth
        if depth > step_depth + 1:
            raise Refusal(
                f"Line {number}, “{name}”, is under a step. A schema has two levels: "
                "moves, and steps under them."
            )
        entries.append(Entry(entries[-1].move, name, definition))
    return entries


def _name_and_definition(line: str, separator: re.Pattern[str]) -> tuple[str, str]:
    line = line.strip()
    marker = _MARKER.match(line)
    name, *rest = separator.split(line[marker.end() :] if marker else line, maxsplit=1)
    return clean_name(name).removesuffix(":"), "".join(rest).strip()


def _indent(line: str) -> int:
    expanded = line.expandtabs(4)
    return len(expanded) - len(expanded.lstrip())


def _depths_by_marker(lines: list[str]) -> Iterator[int]:
    """Word drops the indentation of a copied list, but each level keeps its style of marker."""
    open_styles: list[str] = []
    last_letters: dict[bool, str] = {}
    for line in lines:
        marker = _MARKER.match(line)
        style = "step" if _NAMED_STEP.match(line) else ""
        if marker and (letters := marker["letters"]):
            upper = letters.isupper()
            follows = len(letters) == 1 and last_letters.get(upper) == chr(ord(letters) - 1)
            roman = not follows and not letters.lower().strip("ivx")
            style = f"{'roman' if roman else 'letter'} {upper}"
            if not roman:
                last_letters[upper] = letters
        elif marker:
            style = f"{marker.lastgroup} {(marker['dotted'] or '').rstrip('.').count('.')}"
        if not style:
            # A line without a marker is a move, and a heading only in a list that opened with one.
            del open_styles[1:]
            open_styles = open_styles or [""]
        elif style in open_styles:
            del open_styles[open_styles.index(style) + 1 :]
        else:
            open_styles.append(style)
        yield 4 * (len(open_styles) - 1)


def _table(text: str) -> list[Row] | None:
    """Rows of move, step and definition, where the text is a spreadsheet's and not a list."""
    if "\t" not in text:
        return None
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter="\t", strict=True))
    except csv.Error:
        rows = [line.split("\t") for line in text.splitlines()]
    rows = [[cell.strip() for cell in row] for row in rows if any(map(str.strip, row))]
    if not rows:
        return None
    if headed := _under_header(rows[0], rows[1:]):
        return headed
    if any(line.startswith(" ") or _marker_fills_cell(line) for line in text.splitlines()):
        return None
    if any(row[0] and len(row) > 2 for row in rows) or _are_moves_and_steps(rows):
        return [[*[*row, ""][:2], "\n".join(filter(None, row[2:]))] for row in rows]
    return None


def _marker_fills_cell(line: str) -> bool:
    first, tab, _ = line.lstrip().partition("\t")
    return _MARKER.fullmatch(first + tab) is not None


def headed_columns(header: Row) -> tuple[list[int], list[int], list[int]]:
    """The places of the columns of moves, of steps and of definitions."""
    moves, steps, definitions = [
        [place for place, cell in enumerate(header) if heading.fullmatch(name_key(cell))]
        for heading in _HEADINGS.values()
    ]
    # Beside a column of names, one headed "Code" holds their abbreviations.
    moves.sort(key=lambda place: name_key(header[place]) == "code")
    return moves, steps, definitions


def _under_header(header: Row, body: list[Row]) -> list[Row] | None:
    moves, steps, definitions = headed_columns(header)
    if not (moves and (steps or definitions)):
        return None
    rows = []
    for row in body:
        row += [""] * (len(header) - len(row))
        move, step = row[moves[0]], row[steps[0]] if steps else ""
        # Of two columns of definitions, the first is the move's and the last is the step's.
        if len(definitions) > 1 and steps:
            rows += [[move, "", row[definitions[0]]], [move, step, row[definitions[-1]]]]
        else:
            rows.append([move, step, row[definitions[0]] if definitions else ""])
    return rows


def _are_moves_and_steps(rows: list[Row]) -> bool:
    """Two columns are otherwise names and definitions."""
    if any(len(row) > 2 for row in rows):
        return False
    pairs = {(row[0], row[1]) for row in rows if len(row) == 2 and all(row)}
    if len(pairs) > len({move for move, _ in pairs}):
        return True
    look_like_names = all(
        len(cell.split()) <= _WORDS_IN_A_NAME and not cell[0].islower() and cell[-1] != "."
        for _, cell in pairs
    )
    return bool(pairs) and look_like_names and not all(row[0] for row in rows)


def _from_rows(rows: list[Row]) -> Iterator[Entry]:
    move = ""
    for move_cell, step_cell, definition in rows:
        if move_cell:
            move, own = _name_and_definition(move_cell, _AFTER_COLON)
            yield Entry(move, None, own if step_cell else definition or own)
        if step_cell:
            step, own = _name_and_definition(step_cell, _AFTER_COLON)
            if not move:
                raise Refusal(f"The step “{step}” has no move beside it or above it.")
            yield Entry(move, step, definition or own)


def are_paths(entries: list[Entry]) -> bool:
    """A name may hold a slash, so most of such lines must share their move with another."""
    if any(entry.step for entry in entries):
        return False
    names = {split_path(name_key(entry.move)) for entry in entries}
    steps = Counter(move for move, step in names if step)
    shared = sum(count for move, count in steps.items() if count > 1 or (move, None) in names)
    return shared > 1 and 2 * shared > steps.total()


def _from_paths(entries: list[Entry]) -> Iterator[Entry]:
    for entry in entries:
        move, step = split_path(entry.move)
        if step:
            yield Entry(move, None, "")
        yield Entry(move, step, entry.definition)
