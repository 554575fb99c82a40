"""An XLSX workbook's sheets, row by row, with the cells as the user sees them."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from annotation_app.errors import Refusal, TooLarge
from annotation_app.formats.limits import MAX_UNPACKED_BYTES
from annotation_app.formats.notes import Notes
from annotation_app.formats.reading import located
from annotation_app.formats.shown_values import shown
from annotation_app.formats.table_columns import Row

_MAX_ROWS = 2**20
_BLOCK_BYTES = 2**20
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_NO_RESULT = re.compile(
    rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)


class Workbook:
    def __init__(self, content: bytes) -> None:
        with _as_unreadable():
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                sizes = {part.filename: part.file_size for part in archive.infolist()}
            if sum(sizes.values()) > MAX_UNPACKED_BYTES:
                raise TooLarge(f"it unpacks to more than {MAX_UNPACKED_BYTES // 2**30} GB.")
            self._sheets = {sheet.title: sheet for sheet in _loaded(content).worksheets}
        self.titles = list(self._sheets)
        self.sizes = {title: sizes[sheet._worksheet_path] for title, sheet in self._sheets.items()}

    def is_hidden(self, title: str) -> bool:
        return bool(self._sheets[title].sheet_state != "visible")

    def rows(self, title: str, *, formatted: bool = True) -> Iterator[tuple[int, Row]]:
        """Those that are not empty, each with its number, and without empty cells at the end."""
        sheet = self._sheets[title]
        with _as_unreadable():
            for number, cells in enumerate(sheet.iter_rows(), 1):
                if number > _MAX_ROWS:
                    raise TooLarge(f"a sheet has more than {_MAX_ROWS:,} rows. Save it as CSV.")
                row = [shown(cell, formatted) for cell in cells]
                while row and not row[-1].strip():
                    row.pop()
                if row:
                    yield number, row

    def filled_rows(self, name: str, title: str, notes: Notes) -> Iterator[tuple[int, Row]]:
        """A cell that is merged downwards holds for each of its rows."""
        try:
            merged = self._merged(name, title, notes)
            held: dict[int, tuple[int, str]] = {}
            for number, row in self.rows(title):
                for column, (last, cell) in list(held.items()):
                    if last < number:
                        del held[column]
                    else:
                        row += [""] * (column + 1 - len(row))
                        row[column] = cell
                for column, last in merged.get(number, ()):
                    if column < len(row):
                        held[column] = last, row[column]
                yield number, row
        except Refusal as refusal:
            raise located(refusal, name) from None

    def _merged(self, name: str, title: str, notes: Notes) -> dict[int, list[tuple[int, int]]]:
        """By first row: column and last row. They follow the cells, where streaming misses them."""
        from openpyxl.utils import column_index_from_string

        merged = defaultdict(list)
        with _as_unreadable(), self._sheets[title]._get_source() as xml:
            for block in _blocks(xml):
                for letters, first, last in _MERGED.findall(block):
                    column = column_index_from_string(letters.decode()) - 1
                    merged[int(first)].append((column, int(last)))
                for cell in _NO_RESULT.findall(block) if b"<f" in block else ():
                    notes.lose("formulas without a saved result", f"{name}, {cell.decode()}")
        return merged


def _blocks(xml: IO[bytes]) -> Iterator[bytes]:
    """They end after a cell, or failing that after a tag."""
    rest = b""
    while block := xml.read(_BLOCK_BYTES):
        block = rest + block
        end = cell + 4 if (cell := block.rfind(b"</c>")) >= 0 else block.rfind(b">") + 1
        rest = block[end:][-_BLOCK_BYTES:]
        yield block[:end]
    yield rest


def _loaded(content: bytes) -> Any:
    from openpyxl.reader.excel import ExcelReader  # Slow to import, and most files are text.
    from openpyxl.worksheet._read_only import ReadOnlyWorksheet
    from openpyxl.xml.constants import SHARED_STRINGS

    class Sheet(ReadOnlyWorksheet):
        def _get_size(self) -> None:
            """Some programs state too small a size. Without one, all of it would be parsed."""

    class Reader(ExcelReader):
        def read_strings(self) -> None:
            """openpyxl's own is several times slower, and undoes only half of an escape."""
            package: Any = self.package
            if part := package.find(SHARED_STRINGS):
                with self.archive.open(part.PartName[1:]) as xml:
                    self.shared_strings = list(_strings(xml))

        def read_worksheets(self) -> None:
            book: Any = self.wb
            for entry, link in self.parser.find_sheets():
                if link.target in self.valid_files and "chartsheet" not in link.Type:
                    sheet = Sheet(book, entry.name, link.target, self.shared_strings)
                    sheet.sheet_state = entry.state or "visible"
                    book._sheets.append(sheet)

    reader = Reader(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    # The warnings are about styles and extensions that would be lost on saving.
    with warnings.catch_warnings(action="ignore"):
        reader.read()
    return reader.wb


def _strings(xml: IO[bytes]) -> Iterator[str]:
    from defusedxml.ElementTree import iterparse
    from openpyxl.xml.constants import SHEET_MAIN_NS

    item, text, run = (f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("si", "t", "r"))
    for _, node in iterparse(xml):
        if node.tag == item:
            yield "".join(part.findtext(text) or "" for part in (node, *node.findall(run)))
            node.clear()


@contextmanager
def _as_unreadable() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception:  # A damaged workbook raises whatever its zip or XML parser does.
        raise Refusal(
            "this is not a readable XLSX workbook. Save it again without a password, or as CSV."
        ) from None
