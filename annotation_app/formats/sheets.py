"""A spreadsheet's cells, for tables that need not have a column of texts."""

from pathlib import PurePath

from annotation_app.errors import Refusal, TooLarge
from annotation_app.formats import csv_reader
from annotation_app.formats.label_paths import name_key
from annotation_app.formats.limits import MAX_FILE_BYTES
from annotation_app.formats.reading import located
from annotation_app.formats.source import whole
from annotation_app.formats.table_columns import Row
from annotation_app.formats.workbook import Workbook

WORKBOOKS = (".xlsx", ".xlsm")
SHEETS = (".csv", ".tsv", ".tab", ".txt", *WORKBOOKS)

Rows = list[tuple[int, Row]]
"""Each with its number in the file."""


def read_sheets(name: str, content: bytes) -> dict[str, Rows]:
    """By title. A text file is one sheet."""
    if PurePath(name).suffix.lower() not in WORKBOOKS:
        return {name: read_sheet(name, content, None, None)}
    try:
        return _workbook(content)
    except Refusal as refusal:
        raise located(refusal, name) from None


def read_sheet(name: str, content: bytes, encoding: str | None, sheet: str | None) -> Rows:
    """The rows that are not empty."""
    try:
        if len(content) > MAX_FILE_BYTES:
            raise TooLarge(f"the file is larger than {MAX_FILE_BYTES // 2**20} MB.")
        if PurePath(name).suffix.lower() in WORKBOOKS:
            return _one_of(_workbook(content), sheet)
        source = whole(content, encoding)
        dialect, _ = csv_reader.best_layout(source, None)
    except Refusal as refusal:
        raise located(refusal, name) from None
    rows = csv_reader.body_rows(name, source, dialect, header_index=-1, header_row=[])
    return [(number, row) for number, row in rows if "".join(row).strip()]


def _workbook(content: bytes) -> dict[str, Rows]:
    """A rating keeps the digits that its cell's format hides."""
    book = Workbook(content)
    return {title: list(book.rows(title, formatted=False)) for title in book.titles}


def _one_of(sheets: dict[str, Rows], wanted: str | None) -> Rows:
    filled = [title for title, rows in sheets.items() if rows]
    if not filled:
        raise Refusal("the workbook is empty.")
    found = [title for title in filled if wanted is None or name_key(title) == name_key(wanted)]
    if len(found) != 1:
        raise Refusal(f"choose one of its sheets with --sheet: “{'”, “'.join(filled)}”.")
    return sheets[found[0]]
