"""The cells in a worksheet's XML, streamed.

openpyxl builds several objects for each cell, and is several times slower. calamine gives no
number formats, and allocates the whole rectangle up to the farthest cell.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import IO, NoReturn
from xml.parsers import expat

from annotation_app.errors import TooLarge

_MAX_ROWS = 2**20
_BLOCK_BYTES = 2**16

Show = Callable[[str, str, str], str]
"""A cell's text, from its stored value, its type and the number of its style."""


@cache
def column_index(letters: str) -> int:
    from openpyxl.utils import column_index_from_string  # Slow to import.

    return column_index_from_string(letters) - 1


def sheet_rows(xml: IO[bytes], show: Show) -> Iterator[tuple[int, dict[int, str]]]:
    """Each row that has values: its number, and its cells by column."""
    sheet = _Sheet(show)
    for _ in _parsed(xml, sheet):
        yield from sheet.rows
        sheet.rows.clear()


def shared_strings(xml: IO[bytes]) -> list[str]:
    table = _Sheet(lambda value, *_: value)
    for _ in _parsed(xml, table):
        pass
    return table.strings


class _Sheet:
    """Also reads the table of shared strings, whose items are written like a cell's own text."""

    def __init__(self, show: Show) -> None:
        self.show = show
        self.rows: list[tuple[int, dict[int, str]]] = []
        self.strings: list[str] = []
        self.characters: list[str] = []
        self.cells: dict[int, str] = {}
        self.cell: dict[str, str] = {}
        self.number, self.column = 0, -1
        self.runs: list[str] = []
        self.before_phonetics = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "c":
            self.cell = attributes
            if place := attributes.get("r"):
                self.column = column_index(place.rstrip("0123456789"))
            else:
                self.column += 1
        elif tag == "v" or tag == "t":
            self.characters.clear()
        elif tag == "is":
            self.runs.clear()
        elif tag == "row":
            self.number, self.column = int(float(attributes.get("r", self.number + 1))), -1
            if self.number > _MAX_ROWS:
                raise TooLarge(f"a sheet has more than {_MAX_ROWS:,} rows. Save it as CSV.")
        elif tag == "rPh":
            self.before_phonetics = len(self.runs)
        elif ":" in tag:
            self.start(tag.rpartition(":")[2], attributes)

    def end(self, tag: str) -> None:
        if tag == "c":
            if self.runs:
                value, cell = "".join(self.runs), self.cell
                self.cells[self.column] = self.show(value, cell.get("t", "n"), cell.get("s", "0"))
                self.runs.clear()
        elif tag == "v" or tag == "t":
            self.runs += self.characters
        elif tag == "row" and self.cells:
            self.rows.append((self.number, self.cells))
            self.cells = {}
        elif tag == "si":
            self.strings.append("".join(self.runs))
            self.runs.clear()
        elif tag == "rPh":
            del self.runs[self.before_phonetics :]
        elif ":" in tag:
            self.end(tag.rpartition(":")[2])


def _parsed(xml: IO[bytes], sheet: _Sheet) -> Iterator[None]:
    """Pauses after each block."""
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = _refuse_doctype
    parser.StartElementHandler = sheet.start
    parser.EndElementHandler = sheet.end
    parser.CharacterDataHandler = sheet.characters.append
    while block := xml.read(_BLOCK_BYTES):
        parser.Parse(block)
        yield
    parser.Parse(b"", True)
    yield


def _refuse_doctype(*_: object) -> NoReturn:
    raise ValueError("A document type could declare entities.")
