"""A table as XLSX, sent while it is being made.

XlsxWriter and openpyxl both finish the workbook on disk before its first byte can go out, and take
several times as long, so the few parts that a plain table needs are written here.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import getitem

from annotation_app.formats.notes import Notes
from annotation_app.formats.records import Record, WriteOptions
from annotation_app.formats.tables import Cell, Layout, Table
from annotation_app.formats.xlsx_cells import BOLD, ROW, Column
from annotation_app.formats.zipping import Entry, zipped

_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
CONTENT_TYPE = f"{_TYPE}.sheet"
DATA_SHEET, LEGEND_SHEET = "Data", "Columns"
MAX_ROWS, MAX_COLUMNS = 1_048_576, 16_384
MAX_SHEET_BYTES = 1_900_000_000
"""Beyond 2 GB an entry needs zip headers that spreadsheet programs refuse."""

_PIECE_BYTES = 65_536
_WIDTHS = {"text": 70, "labels": 36, "label": 36, "column": 36, "move": 24, "step": 24}
_WIDTHS |= dict.fromkeys(("definition", "examples", "edge cases"), 50)
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATIONS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_FONT = '<sz val="11"/><name val="Calibri"/>'
_PLAIN = 'fillId="0" borderId="0"'
_AS_TEXT = f'numFmtId="49" {_PLAIN} xfId="0" applyNumberFormat="1"'
_STYLES = (
    f'<styleSheet {_MAIN}><fonts count="2"><font>{_FONT}</font><font><b/>{_FONT}</font></fonts>'
    '<fills count="2"><fill><patternFill patternType="none"/></fill>'
    '<fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>'
    f'<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" {_PLAIN}/></cellStyleXfs>'
    f'<cellXfs count="4"><xf numFmtId="0" fontId="0" {_PLAIN} xfId="0"/>'
    f'<xf {_AS_TEXT} fontId="0"/><xf {_AS_TEXT} fontId="0" quotePrefix="1"/>'
    f'<xf {_AS_TEXT} fontId="1" applyFont="1"/></cellXfs>'
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>'
    "</styleSheet>"
)


def chunks(layout: Layout, records: Iterable[Record], options: WriteOptions) -> Iterator[bytes]:
    return zipped(_entries(layout(records, options), options.notes))


def _entries(table: Table, notes: Notes) -> Iterator[Entry]:
    """The parts that list the sheets come last, once their number is known."""
    yield _part("_rels/.rels", _relationships([("officeDocument", "xl/workbook.xml")]))
    sheets: dict[str, str] = {}
    for title, each in (DATA_SHEET, table), (LEGEND_SHEET, table.legend):
        for number, sheet in enumerate(_sheets(each, notes) if each else (), 1):
            path = f"worksheets/sheet{len(sheets) + 1}.xml"
            sheets[title if number == 1 else f"{title} {number}"] = path
            if number > 1:
                notes.remark("further sheets, for the rows that one sheet cannot hold")
            yield f"xl/{path}", sheet
    targets = [*(("worksheet", path) for path in sheets.values()), ("styles", "styles.xml")]
    yield _part("xl/styles.xml", _STYLES)
    yield _part("xl/workbook.xml", _workbook(sheets))
    yield _part("xl/_rels/workbook.xml.rels", _relationships(targets))
    yield _part("[Content_Types].xml", _content_types([("sheet.main", "workbook.xml"), *targets]))


def _sheets(table: Table, notes: Notes) -> Iterator[Iterator[bytes]]:
    """Each must be read to its end before the next is asked for."""
    for title in table.header[MAX_COLUMNS:]:
        notes.lose(f"columns beyond Excel's {MAX_COLUMNS:,}", title)
    columns = [Column(*each, notes) for each in enumerate(table.header[:MAX_COLUMNS])]
    rows = iter(table.rows)
    yield _sheet(columns, rows)
    for first in rows:
        yield _sheet(columns, chain([first], rows))


def _sheet(columns: list[Column], rows: Iterator[Sequence[Cell]]) -> Iterator[bytes]:
    widths = "".join(
        f'<col min="{n}" max="{n}" width="{_width(column.title)}" customWidth="1"/>'
        for n, column in enumerate(columns, 1)
    )
    header = "".join(column.text(column.title, BOLD) for column in columns).replace(ROW, "1")
    piece = bytearray(
        f'{_DECLARATION}<worksheet {_MAIN}><sheetViews><sheetView workbookViewId="0">'
        '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
        f'</sheetView></sheetViews><cols>{widths}</cols><sheetData><row r="1">{header}</row>',
        "utf-8",
    )
    sent = 0
    for number, row in zip(map(str, range(2, MAX_ROWS + 1)), rows, strict=False):
        cells = "".join(map(getitem, columns, row)).replace(ROW, number)
        piece += f'<row r="{number}">{cells}</row>'.encode()
        if len(piece) >= _PIECE_BYTES:
            yield bytes(piece)
            sent += len(piece)
            piece.clear()
            if sent > MAX_SHEET_BYTES:
                break
    yield bytes(piece) + b"</sheetData></worksheet>"


def _width(title: str) -> int:
    return _WIDTHS.get(title) or min(max(len(title) + 3, 12), 40)


def _part(name: str, xml: str) -> Entry:
    return name, [(_DECLARATION + xml).encode()]


def _workbook(titles: Iterable[str]) -> str:
    sheets = "".join(
        f'<sheet name="{title}" sheetId="{n}" r:id="rId{n}"/>' for n, title in enumerate(titles, 1)
    )
    return (
        f'<workbook {_MAIN} xmlns:r="{_RELATIONS}"><bookViews><workbookView/></bookViews>'
        f"<sheets>{sheets}</sheets></workbook>"
    )


def _relationships(targets: list[tuple[str, str]]) -> str:
    listed = "".join(
        f'<Relationship Id="rId{n}" Type="{_RELATIONS}/{kind}" Target="{path}"/>'
        for n, (kind, path) in enumerate(targets, 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{listed}</Relationships>'


def _content_types(parts: list[tuple[str, str]]) -> str:
    listed = "".join(
        f'<Override PartName="/xl/{path}" ContentType="{_TYPE}.{kind}+xml"/>'
        for kind, path in parts
    )
    return (
        f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"><Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{listed}</Types>'
    )
