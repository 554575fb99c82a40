"""The answers in a table of ratings, with a row for each answer or a column for each person."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

from annotation_app.errors import Refusal
from annotation_app.formats.cells import read_labels
from annotation_app.formats.label_paths import clean_name, name_key
from annotation_app.formats.rating_columns import Choices, RatingColumns, rating_columns
from annotation_app.formats.rating_table import Table, cell_key, plain
from annotation_app.formats.reading import located
from annotation_app.formats.records import Paths
from annotation_app.formats.table_records import check_commas

MISSING = ("NA", "N/A", "#N/A", "<NA>", "NaN", "NULL", ".", "?")
_ERROR = re.compile(r"#(DIV/0!|REF!|VALUE!|NUM!|NULL!|NAME\?)")
_DASHES = ("-", "–", "—")


class Rating(NamedTuple):
    document: str | int
    unit: int
    """In the order of the rows."""
    annotator: str
    labels: Paths


def table_ratings(table: Table, choices: Choices) -> list[Rating]:
    """Whatever had to be assumed is added to the table's notes."""
    signs = any("+" in cells for cells in table.columns.values())
    words = MISSING + _DASHES * (not signs) if choices.missing is None else choices.missing
    missing = frozenset(map(cell_key, ("", *words)))
    columns = rating_columns(table, choices, missing)
    cells = _Cells(table, missing)
    ratings = list((_wide if columns.annotators else _long)(table, columns, cells))
    check_commas(cells.places, frozenset())
    if cells.taken_for_missing and choices.missing is None:
        listed = "”, “".join(sorted(cells.taken_for_missing))
        table.notes.append(f"“{listed}” was taken for no answer; --missing changes that.")
    used = {*columns.roles.values(), *columns.annotators}
    if unused := [name for name, own in table.columns.items() if name not in used and any(own)]:
        table.notes.append(f"Columns that were not used: “{'”, “'.join(unused)}”.")
    return ratings


class _Cells:
    """Reads each distinct cell once."""

    def __init__(self, table: Table, missing: frozenset[str]) -> None:
        self.table, self.missing = table, missing
        self.places: dict[str, str] = {}
        self.taken_for_missing: set[str] = set()
        self._read: dict[tuple[str, str | None], Paths | None] = {}

    def labels(self, row: int, cell: str, steps: str | None = None) -> Paths | None:
        if (cell, steps) not in self._read:
            place = self.table.place(row)
            try:
                labels = read_labels(self._given(cell), steps and self._given(steps))
            except Refusal as refusal:
                raise located(refusal, place) from None
            self._read[cell, steps] = labels and tuple(map(plain, labels))
            if not cell.replace(",", "").isdigit():
                self.places.setdefault(cell, place)
        return self._read[cell, steps]

    def _given(self, cell: str) -> str:
        if cell and cell_key(cell) in self.missing:
            self.taken_for_missing.add(cell)
            return ""
        if _ERROR.fullmatch(cell):
            raise Refusal(f"“{cell}” is a formula's error. Correct the cell, or empty it.")
        return cell


def _wide(table: Table, columns: RatingColumns, cells: _Cells) -> Iterator[Rating]:
    documents, ids = _documents(table, columns), _keys(table, columns, "unit")
    if not any(documents) and len(set(ids) - {""}) < sum(map(bool, ids)):
        documents = ids
        table.notes.append(f"“{columns.roles['unit']}” repeats, so it was taken for the document.")
    for name in columns.annotators:
        own = table.columns[name]
        for row in compress(range(len(own)), own):
            if (labels := cells.labels(row, own[row])) is not None:
                yield Rating(documents[row] or row, row, name, labels)


def _long(table: Table, columns: RatingColumns, cells: _Cells) -> Iterator[Rating]:
    roles = columns.roles
    names, given = table.columns[roles["annotator"]], table.columns[roles["labels"]]
    steps = table.columns[roles["steps"]] if "steps" in roles else [None] * len(given)
    people = _keys(table, columns, "annotator")
    spelled = {name: clean_name(plain(name)) for name in set(names)}
    documents, units = _units(table, columns, people)
    seats: dict[tuple[int, str], tuple[int, Paths]] = {}
    joined = []
    for row, (unit, person) in enumerate(zip(units, people, strict=True)):
        if (labels := cells.labels(row, given[row], steps[row])) is None:
            continue
        if not person or unit is None:
            empty = roles["annotator"] if not person else roles.get("unit") or roles["text"]
            raise Refusal(f"{table.place(row)}: there is an answer, but “{empty}” is empty.")
        first, earlier = seats.setdefault((unit, person), (row, labels))
        if first != row:
            _require_same_unit(table, columns, first, row)
            seats[unit, person] = first, tuple(dict.fromkeys(earlier + labels))
            joined.append((table.numbers[first], table.numbers[row]))
    if joined:
        table.notes.append(
            "Rows with the same unit and annotator were joined into one answer, such as rows "
            f"{joined[0][0]} and {joined[0][1]}."
        )
    for (unit, _), (row, labels) in seats.items():
        yield Rating(documents[row] or unit, unit, spelled[names[row]], labels)
    if "unit" in roles and "text" in roles and len({unit for unit, _ in seats}) == len(seats):
        texts = _keys(table, columns, "text")
        if len(set(zip(texts, people, strict=True))) > len(set(texts)):
            table.notes.append(
                f"Annotators have the same texts under different ids in “{roles['unit']}”. To "
                f'match them by their text, add --column "ignore={roles["unit"]}".'
            )


def _units(
    table: Table, columns: RatingColumns, people: list[str]
) -> tuple[list[str], list[int | None]]:
    """Each row's document, and its unit as the first row that has it."""
    documents = _documents(table, columns)
    ids, texts = _keys(table, columns, "unit"), _keys(table, columns, "text")
    owned = {
        (document, name, person, text)
        for document, name, person, text in zip(documents, ids, people, texts, strict=True)
        if name and text
    }
    if len({key[:3] for key in owned}) < len(owned):
        # One person has several texts under one id, which therefore names their document.
        documents = [f"{document}\0{name}" for document, name in zip(documents, ids, strict=True)]
        ids = [""] * len(ids)
    firsts: dict[tuple[str, str, str, int], int] = {}
    repeats: Counter[tuple[str, str, str]] = Counter()
    units: list[int | None] = []
    previous = None
    for row, (document, name, text) in enumerate(zip(documents, ids, texts, strict=True)):
        if name:
            first = firsts.setdefault((document, name, "", 0), row)
            if text and texts[first] and text != texts[first]:
                raise Refusal(
                    f"{table.place(row)}: this id has another text in row {table.numbers[first]}. "
                    "Say which to go by, and leave out the other with --column ignore=HEADER."
                )
            units.append(first)
        elif text:
            # As in an import, a text that is repeated at once is the same unit.
            seat = (document, text, people[row])
            repeats[seat] += seat != previous
            units.append(firsts.setdefault((document, "", text, repeats[seat]), row))
            previous = seat
        else:
            units.append(None)
    return documents, units


def _require_same_unit(table: Table, columns: RatingColumns, first: int, row: int) -> None:
    for name in columns.unknown:
        if name_key(table.columns[name][first]) != name_key(table.columns[name][row]):
            raise Refusal(
                f"{table.place(row)}: row {table.numbers[first]} has the same unit and annotator, "
                f'but another “{name}”. Add --column "document={name}" if they are two units, or '
                f'--column "ignore={name}" if they are one answer with several labels.'
            )


def _documents(table: Table, columns: RatingColumns) -> list[str]:
    """A document may be named on its first row only, as merged cells are saved."""
    documents = _keys(table, columns, "document")
    for row in range(1, len(documents)):
        documents[row] = documents[row] or documents[row - 1]
    return documents


def _keys(table: Table, columns: RatingColumns, role: str) -> list[str]:
    if role not in columns.roles:
        return [""] * len(table.numbers)
    cells = table.columns[columns.roles[role]]
    keys = {cell: cell_key(cell) for cell in set(cells)}
    return [keys[cell] for cell in cells]
