"""The report as one HTML file, with no script and nothing from elsewhere."""

from collections.abc import Iterator
from html import escape
from importlib.resources import files
from itertools import count

from annotation_app.report.charts import drawings
from annotation_app.report.content import Block, Cell, Chart, Column, Gap, Report, Table
from annotation_app.report.wording import day, interval, number, remark, sentence, writable
from ml_service.data import Estimate

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_SHORT_TABLE = 16
"""Rows. Such a table stays on one page."""
_ROOMY_TABLE = 7
"""Columns, with one of estimates as two."""


def as_html(report: Report) -> str:
    return writable("\n".join(_document(report)))


def _document(report: Report) -> Iterator[str]:
    title, style = (
        escape(report.title),
        files(__package__).joinpath("report.css").read_text("utf-8"),
    )
    yield '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">'
    yield f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"<title>{title}: annotation report</title>\n<style>\n{style}</style>\n</head>"
    yield f'<body>\n<main>\n<h1 dir="auto">{title}</h1>'
    yield (
        f'<p class="note">Annotation report of {day(report.made_on)}. Under each estimate is its '
        "95% interval; n is the number of cases behind it.</p>"
    )
    yield from (f'<p class="notice">{escape(notice)}</p>' for notice in report.notices)
    methods = report.methods or "There is nothing to describe yet."
    yield f"<h2>Methods</h2>\n<p>{escape(methods)}</p>"
    yield '<nav aria-label="Contents"><ol>'
    for place, section in enumerate(report.sections, 1):
        yield f'<li><a href="#section-{place}">{escape(section.title)}</a></li>'
    yield "</ol></nav>"
    tables, figures = count(1), count(1)
    for place, section in enumerate(report.sections, 1):
        yield f'<section id="section-{place}">\n<h2>{place}. {escape(section.title)}</h2>'
        for block in section.blocks:
            yield from _block(block, tables, figures)
        yield "</section>"
    yield "</main>\n</body>\n</html>\n"


def _block(block: Block, tables: Iterator[int], figures: Iterator[int]) -> Iterator[str]:
    if isinstance(block, Table):
        yield from _table(block, next(tables))
    elif isinstance(block, Chart):
        yield from _chart(block, figures)
    elif isinstance(block, Gap):
        pressing = block.state in ("outdated", "unfinished")
        yield f'<p class="{"notice" if pressing else "gap"}">{escape(block.message)}</p>'
    else:
        yield f"<p>{escape(block)}</p>"


def _chart(chart: Chart, figures: Iterator[int]) -> Iterator[str]:
    if not (parts := drawings(chart)):
        return
    place, caption = next(figures), escape(chart.caption)
    if any(estimate.value is not None and estimate.reason for _, estimate in chart.rows):
        caption += " An open dot has too little data."
    if any(estimate.value is None for _, estimate in chart.rows):
        caption += " Labels without a figure are left out."
    for done, part in enumerate(parts):
        title = (
            f"<b>Figure {place}</b>, continued." if done else f"<b>Figure {place}.</b> {caption}"
        )
        yield f"<figure>{part}<figcaption>{title}</figcaption></figure>"


def _table(table: Table, place: int) -> Iterator[str]:
    rows, remarks = table.rows[: table.printed], dict[str, int]()
    sizes = [{each.n for each in table.estimates(i)} for i in range(len(table.columns))]
    looks = {"table": True, "short": len(rows) <= _SHORT_TABLE, "roomy": _is_roomy(table, sizes)}
    yield f'<div class="{" ".join(name for name in looks if looks[name])}"><table>'
    yield f"<caption><b>Table {place}.</b> {escape(table.caption)}</caption>\n<thead><tr>"
    for column, found in zip(table.columns, sizes, strict=True):
        shared = f"<small>n = {min(found):,}</small>" if len(found) == 1 else ""
        yield f'<th scope="col"{_alignment(column)}>{escape(column.title)}{shared}</th>'
    yield "</tr></thead>\n<tbody>"
    for row in rows:
        cells = (
            f"<td{_alignment(column)}>{_cell(cell, column, remarks, with_n=len(found) > 1)}</td>"
            for cell, column, found in zip(row, table.columns, sizes, strict=True)
        )
        yield f"<tr>{''.join(cells)}</tr>"
    yield "</tbody></table>"
    notes = [escape(table.note)] if table.note else []
    if len(rows) < len(table.rows):
        notes.append(f"The first {len(rows):,} of {len(table.rows):,} rows; the workbook has all.")
    notes += [f"[{mark}] {escape(sentence(text))}" for text, mark in remarks.items()]
    if notes:
        yield f'<p class="note">{" ".join(notes)}</p>'
    yield "</div>"


def _is_roomy(table: Table, sizes: list[set[int]]) -> bool:
    """Each estimate's details fit on one line."""
    return len(table.columns) + sum(map(bool, sizes)) <= _ROOMY_TABLE


def _alignment(column: Column) -> str:
    return ' dir="auto"' if column.style == "text" else ' class="number"'


def _cell(cell: Cell, column: Column, remarks: dict[str, int], *, with_n: bool) -> str:
    if cell is None or isinstance(cell, str):
        return escape(cell or "").replace("/", "/<wbr>")
    if not isinstance(cell, Estimate):
        return number(cell, column.style)
    text = "undefined" if cell.value is None else number(cell.value, column.style)
    if why := remark(cell):
        text += f"<sup>[{remarks.setdefault(why, len(remarks) + 1)}]</sup>"
    if cell.value is None:
        return text
    details = [interval(cell, column.style), f"n = {cell.n:,}" if with_n else ""]
    return f"{text}<small>{' '.join(f'<span>{each}</span>' for each in details if each)}</small>"
