"""An XLSX workbook's sheets, row by row, with the cells as the user sees them."""

import io
import posixpath
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import repeat
from typing import IO
from xml.etree.ElementTree import Element

from annotation_app.errors import Refusal, TooLarge
from annotation_app.formats.limits import MAX_UNPACKED_BYTES
from annotation_app.formats.notes import Notes
from annotation_app.formats.reading import located
from annotation_app.formats.sheet_xml import column_index, shared_strings, sheet_rows
from annotation_app.formats.shown_values import shown
from annotation_app.formats.table_columns import Row

_BLOCK_BYTES = 2**20
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_NO_RESULT = re.compile(
    rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)


class Workbook:
    def __init__(self, content: bytes) -> None:
        with _as_unreadable():
            self._archive = archive = zipfile.ZipFile(io.BytesIO(content))
            sizes = {part.filename: part.file_size for part in archive.infolist()}
            if sum(sizes.values()) > MAX_UNPACKED_BYTES:
                raise TooLarge(f"it unpacks to more than {MAX_UNPACKED_BYTES // 2**30} GB.")
            main = dict(_links(archive, "").values()).get("officeDocument", "xl/workbook.xml")
            book, links = _tree(archive, main), _links(archive, main)
            self._parts: dict[str, str] = {}
            self._hidden: dict[str, bool] = {}
            for sheet in book.iterfind("{*}sheets/{*}sheet"):
                link = next((sheet.attrib[key] for key in sheet.attrib if key.endswith("}id")), "")
                kind, part = links.get(link, ("", ""))
                if part in sizes and kind != "chartsheet":
                    self._parts[sheet.attrib["name"]] = part
                    self._hidden[sheet.attrib["name"]] = sheet.get("state", "visible") != "visible"
            settings = book.findall("{*}workbookPr")
            self._from_1904 = any(one.get("date1904") in ("1", "true") for one in settings)
            parts = dict(links.values())
            styles = parts.get("styles", "xl/styles.xml")
            self._patterns = _patterns(_tree(archive, styles)) if styles in sizes else {}
            self._strings: list[str] = []
            if (strings := parts.get("sharedStrings", "xl/sharedStrings.xml")) in sizes:
                with archive.open(strings) as xml:
                    self._strings = shared_strings(xml)
        self.titles = list(self._parts)
        self.sizes = {title: sizes[part] for title, part in self._parts.items()}

    def is_hidden(self, title: str) -> bool:
        return self._hidden[title]

    def rows(self, title: str, *, formatted: bool = True) -> Iterator[tuple[int, Row]]:
        """Those that are not empty, each with its number, and without empty cells at the end."""

        @lru_cache(maxsize=1024)
        def show(stored: str, kind: str, style: str) -> str:
            pattern = self._patterns.get(int(style or 0), "")
            return shown(self._value(stored, kind, pattern), pattern if formatted else "")

        with _as_unreadable(), self._archive.open(self._parts[title]) as xml:
            for number, cells in sheet_rows(xml, show):
                row = list(map(cells.get, range(max(cells) + 1), repeat("")))
                while row and not row[-1].strip():
                    row.pop()
                if row:
                    yield number, row

    def _value(self, stored: str, kind: str, pattern: str) -> object:
        if kind == "s":
            return self._strings[int(stored)]
        if kind == "b":
            return bool(int(stored))
        if kind == "n":
            number = int(stored) if stored.lstrip("-").isdigit() else float(stored)
            return _calendar(pattern, self._from_1904)(number)
        if kind == "d":
            from openpyxl.utils.datetime import from_ISO8601

            return from_ISO8601(stored)
        return stored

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
        merged = defaultdict(list)
        with _as_unreadable(), self._archive.open(self._parts[title]) as xml:
            for block in _blocks(xml):
                for letters, first, last in _MERGED.findall(block):
                    merged[int(first)].append((column_index(letters.decode()), int(last)))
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


def _tree(archive: zipfile.ZipFile, part: str) -> Element:
    from defusedxml.ElementTree import fromstring

    return fromstring(archive.read(part))


def _links(archive: zipfile.ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """What a part refers to, by id: the kind, and its name in the archive."""
    folder, name = posixpath.split(part)
    return {
        link.attrib["Id"]: (
            posixpath.basename(link.attrib["Type"]),
            posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
        )
        for link in _tree(archive, posixpath.join(folder, "_rels", f"{name}.rels"))
    }


def _patterns(styles: Element) -> dict[int, str]:
    """The number format of each style."""
    from openpyxl.styles.numbers import BUILTIN_FORMATS  # Slow to import, and most files are text.

    known = BUILTIN_FORMATS | {
        int(own.attrib["numFmtId"]): own.get("formatCode", "")
        for own in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    return {
        index: known.get(int(style.get("numFmtId", 0)), "")
        for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    }


@lru_cache(maxsize=256)
def _calendar(pattern: str, from_1904: bool) -> Callable[[float], object]:
    """Dates and times are stored as numbers, and only their format tells them apart."""
    from openpyxl.styles.numbers import is_date_format, is_timedelta_format
    from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

    epoch, is_duration = MAC_EPOCH if from_1904 else WINDOWS_EPOCH, is_timedelta_format(pattern)

    def moment(number: float) -> object:
        try:
            return from_excel(number, epoch, is_duration)
        except (OverflowError, ValueError):
            return number

    return moment if is_date_format(pattern) else lambda number: number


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
