"""The report as XLSX: a sheet of its text, and a sheet for each table."""

import io
import re
from collections.abc import Iterator, Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from annotation_app.formats.xlsx_cells import cut_to_fit
from annotation_app.report.content import Column, Gap, Report, Table
from annotation_app.report.wording import day, remark, writable
from ml_service.data import Estimate

Value = str | float | None

WIDEST_COLUMN = 90
_FORMATS = {"count": "#,##0", "plain": "0", "tenths": "0.0", "decimal": "0.000", "share": "0.0%"}
_FORMATS["precise"] = "0.0000"
# Excel would read `_x0041_` as the letter A.
_LIKE_AN_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")
_BOLD, _WRAPPED = Font(bold=True), Alignment(wrap_text=True, vertical="top")


def as_workbook(report: Report) -> bytes:
    book = Workbook(write_only=True)
    book.properties.creator = "Movestep"
    columns = [Column("Section"), Column("Sheet"), Column("Text")]
    _add_sheet(book, "Report", columns, list(_text(report)))
    for place, table in enumerate(report.tables, 1):
        _add_sheet(book, _sheet_name(place, table), *_flattened(table))
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _sheet_name(place: int, table: Table) -> str:
    return f"{place} {table.name}"


def _text(report: Report) -> Iterator[Sequence[Value]]:
    yield ["Project", None, report.title]
    yield ["Date", None, day(report.made_on)]
    yield from (["Notice", None, notice] for notice in report.notices)
    yield ["Methods", None, report.methods]
    yield ["Estimates", None, "Low and high are the ends of a 95% interval, from n cases."]
    place = 0
    for section in report.sections:
        for block in section.blocks:
            if isinstance(block, Table):
                place += 1
                text = f"{block.caption}. {block.note}".strip()
                yield [section.title, _sheet_name(place, block), text]
            elif isinstance(block, str | Gap):
                yield [section.title, None, block if isinstance(block, str) else block.message]


def _flattened(table: Table) -> tuple[list[Column], list[list[Value]]]:
    """An estimate takes a column each for its value, low, high and n, and one for any remark."""
    columns: list[Column] = []
    rows: list[list[Value]] = [[] for _ in table.rows]
    for place, column in enumerate(table.columns):
        added, title, estimates = [column], column.title, table.estimates(place)
        if estimates:
            added += [Column(f"{title}: {end}", column.style) for end in ("low", "high")]
            added.append(Column(f"{title}: n", "count"))
        if any(map(remark, estimates)):
            added.append(Column(f"{title}: remark"))
        columns += added
        for row, cells in zip(rows, table.rows, strict=True):
            values: list[Value]
            if isinstance(cell := cells[place], Estimate):
                values = [cell.value, cell.low, cell.high, cell.n, remark(cell)]
            else:
                values = [cell, None, None, None, None]
            row += values[: len(added)]
    return columns, rows


def _add_sheet(
    book: Workbook, name: str, columns: Sequence[Column], rows: Sequence[Sequence[Value]]
) -> None:
    sheet = book.create_sheet(name)
    sheet.freeze_panes = "A2"
    for place, column in enumerate(columns):
        texts = [cell for row in rows if isinstance(cell := row[place], str)]
        width = min(max(map(len, [column.title, *texts])) + 3, WIDEST_COLUMN)
        sheet.column_dimensions[get_column_letter(place + 1)].width = max(width, 13)
    header = [_cell(sheet, column.title, column) for column in columns]
    for cell in header:
        cell.font = _BOLD
    sheet.append(header)
    for row in rows:
        sheet.append([_cell(sheet, *pair) for pair in zip(row, columns, strict=True)])


def _cell(sheet: Any, value: Value, column: Column) -> Any:
    if value is None or value == "":
        return None
    if not isinstance(value, str):
        cell = WriteOnlyCell(sheet, value)
        cell.number_format = _FORMATS[column.style]
        return cell
    cell = WriteOnlyCell(sheet, _fitting(value))
    # openpyxl takes `=A1` for a formula and `#N/A` for an error. The prefix keeps such a cell
    # text even after someone has edited it.
    cell.data_type = "s"
    if value[0] in "=+-@":
        cell.quotePrefix = True
    if len(value) > WIDEST_COLUMN or "\n" in value:
        cell.alignment = _WRAPPED
    return cell


def _fitting(text: str) -> str:
    return cut_to_fit(_LIKE_AN_ESCAPE.sub("_x005F_", writable(text)))
