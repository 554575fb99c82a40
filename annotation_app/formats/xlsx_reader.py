"""XLSX workbooks: one sheet, read as a table."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, zip_longest

from annotation_app.errors import Refusal
from annotation_app.formats.label_paths import join_path, name_key
from annotation_app.formats.limits import MAX_COLUMNS
from annotation_app.formats.reading import ColumnsNeeded, Reading, with_sample
from annotation_app.formats.records import Columns, ReadOptions
from annotation_app.formats.table_columns import (
    HEADER_ROWS,
    Row,
    choose_columns,
    find_header,
    header_names,
    is_export,
    names_text,
)
from annotation_app.formats.table_reader import read_table
from annotation_app.formats.wide_table import Meaning
from annotation_app.formats.workbook import Workbook
from annotation_app.formats.xlsx_writer import LEGEND_SHEET


def read(name: str, content: bytes, options: ReadOptions) -> Reading:
    book = Workbook(content)
    starts = {title: list(islice(book.rows(title), HEADER_ROWS)) for title in book.titles}
    filled = {title: [row for _, row in rows] for title, rows in starts.items() if rows}
    legend = _legend(book, filled)
    try:
        title = _chosen(book, filled, options)
        for other in filled:
            if other != title:
                options.notes.lose("other sheets of the workbook", f"{name}, “{other}”")
        index, _ = find_header(filled[title], options.columns)
        header_number, header_row = starts[title][index]
        # A sheet's rows end where their cells do, and a column may lack a name.
        width = max(map(len, filled[title][index:]))
        rows: Iterator[tuple[int, Row]] = (
            (number, row)
            for number, row in book.filled_rows(name, title, options.notes)
            if number > header_number and (row != header_row or width == 1)
        )
        top = header_row + [""] * (width - len(header_row))
        first, rows = with_sample(rows, 1)
        if first and first[0][0] == header_number + 1 and _continues(top, first[0][1]):
            top = _joined(top, next(rows)[1])
        header = header_names(top)
        reading = read_table("xlsx", name, header, rows, options, legend=legend)
    except ColumnsNeeded as needed:
        needed.sheets = tuple(filled)
        raise
    return replace(reading, sheets=tuple(filled), sheet=title)


def _continues(top: Row, below: Row) -> bool:
    """A header of two rows has the text's cell merged over both."""
    same = [upper for upper, lower in zip(top, below, strict=False) if upper == lower]
    return len(top) > 1 and names_text(same)


def _joined(top: Row, below: Row) -> Row:
    """A move stands above its steps, in a cell that is merged over them."""
    names, move = [], ""
    for upper, lower in zip_longest(top, below, fillvalue=""):
        move = upper or move
        if lower and move and lower != upper:
            names.append(join_path(move, lower))
        else:
            names.append(upper or lower)
            move = ""
    return names


def _legend(book: Workbook, filled: dict[str, list[Row]]) -> list[Meaning]:
    """A wide export's sheet about its columns, which is taken out of `filled`."""
    width = len(Meaning._fields)
    if len(filled) < 2 or tuple(filled.get(LEGEND_SHEET, [[]])[0]) != Meaning._fields:
        return []
    del filled[LEGEND_SHEET]
    rows = islice(book.rows(LEGEND_SHEET), 1, MAX_COLUMNS)
    return [Meaning(*(row + [""] * width)[:width]) for _, row in rows]


def _chosen(book: Workbook, filled: dict[str, list[Row]], options: ReadOptions) -> str:
    if not filled:
        raise Refusal("the workbook is empty.")
    if options.sheet is None:
        return max(
            filled,
            key=lambda title: (
                not book.is_hidden(title),
                _likeness(filled[title], options.columns),
                book.sizes[title],
            ),
        )
    for title in filled:
        if name_key(title) == name_key(options.sheet):
            return title
    raise ColumnsNeeded(
        f"no sheet “{options.sheet}” has anything in it. Choose from “{'”, “'.join(filled)}”.", ()
    )


def _likeness(rows: list[Row], given: Columns | None) -> tuple[bool, ...]:
    """How much a sheet looks like the table of texts, and not like notes or a codebook."""
    index, _ = find_header(rows, given)
    try:
        header = header_names(rows[index])
        choose_columns(header, rows[index + 1 :], given)
    except Refusal:
        return ()
    return len(rows) > index + 1, is_export(header), names_text(header)
