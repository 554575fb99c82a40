"""A table of ratings as columns under a header, without what people put around them."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from statistics import median_low

from annotation_app.errors import Refusal
from annotation_app.formats.label_paths import name_key
from annotation_app.formats.sheets import Rows
from annotation_app.formats.table_columns import Header, Row, header_names

_SAMPLE_ROWS = 50
_WHOLE_NUMBER = re.compile(r"\+?(-?\d+)(?:[.,]0+)?")
_SUMMARY = re.compile(r"((\S+ )?(totals?|agreement|kappa)|sum|mean|average|count):?")


@dataclass(frozen=True)
class Table:
    name: str
    numbers: list[int]
    """Of the rows in the file."""
    columns: dict[str, list[str]]
    """Trimmed cells, by the header's name."""
    notes: list[str]

    def place(self, row: int) -> str:
        return f"{self.name}, row {self.numbers[row]}"


@lru_cache(maxsize=4096)
def plain(cell: str) -> str:
    """`1.0` as `1`. Other decimals stay, since `2.1` and `2.10` can be two steps of a codebook."""
    cell = unicodedata.normalize("NFKC", cell)
    number = _WHOLE_NUMBER.fullmatch(cell.replace("−", "-"))
    return number[1] if number else cell


@lru_cache(maxsize=65_536)
def cell_key(cell: str) -> str:
    return name_key(plain(cell))


def header_of(rows: Rows, familiar: Collection[str]) -> tuple[int, Header]:
    """The first row that is about as wide as the data. `familiar` has keys of likely names."""
    sample = [row for _, row in rows[:_SAMPLE_ROWS]]
    usual = median_low(map(_reach, sample))
    index = next(i for i, row in enumerate(sample) if _reach(row) >= usual)
    # Above the header there may be a line of remarks, or of headings over groups of columns.
    if not _has_any(sample[index], familiar):
        for later, row in enumerate(sample[index + 1 : index + 4], index + 1):
            # A label may be called “text” too, but then the row's cells recur.
            others = {cell for other in sample[index + 1 :] if other != row for cell in other}
            names = list(filter(None, row))
            if _has_any(row, familiar) and len(set(names) - others) == len(names):
                return later, header_names(row)
    return index, header_names(sample[index])


def table_of(name: str, rows: Rows, index: int, header: Header) -> Table:
    named, width, notes = rows[index][1], len(header), []
    # Tables that were joined end to end repeat their header.
    body = [(number, row) for number, row in rows[index + 1 :] if row != named]
    while body and _SUMMARY.fullmatch(name_key(title := body[-1][1][0])):
        if any(row[0] == title for _, row in body[:-1]):
            break
        notes.append(f"Row {body.pop()[0]} was taken for a summary, and left out.")
    if not body:
        raise Refusal(f"{name}: there are no rows under the header, which is row {rows[index][0]}.")
    for number, row in body:
        if len(row) > width and _reach(row) > width:
            raise Refusal(
                f"{name}, row {number}: the row has {_reach(row)} cells, but the header has "
                f"{width}. Put double quotes around a cell that contains the separator, "
                "or name the extra column."
            )
    cells = zip(
        *(row if len(row) >= width else row + [""] * width for _, row in body), strict=False
    )
    columns = {title: list(map(str.strip, own)) for title, own in zip(header, cells, strict=False)}
    return Table(name, [number for number, _ in body], columns, notes)


def _reach(row: Row) -> int:
    """How far its filled cells go."""
    return next((len(row) - i for i, cell in enumerate(reversed(row)) if cell.strip()), 0)


def _has_any(row: Row, familiar: Collection[str]) -> bool:
    return any(column_key(cell) in familiar for cell in row)


def column_key(name: str) -> str:
    return re.sub(r"[\s_.()-]+", "", name).casefold()
