"""Joins a table's consecutive rows of one id into a document, with a unit for each row."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, islice
from operator import attrgetter
from typing import Any

from annotation_app.errors import Refusal, TooLarge
from annotation_app.formats.limits import MAX_DOCUMENT_CHARS, checked_text
from annotation_app.formats.reading import located
from annotation_app.formats.records import Record
from annotation_app.formats.splitting import whole_unit

Line = tuple[str, int]
"""A row's text, and which of its occurrences in the document it is."""
_MANY_ROWS = 10_000


def joined_by_id(records: Iterable[Record]) -> Iterator[Record]:
    for name, run in groupby(records, key=attrgetter("id")):
        if name is None:
            yield from run
            continue
        rows = _gathered(run)
        if len(rows) > 1 and len({row.text for row in rows if row.text.strip()}) > 1:
            yield from (row for row in rows if not row.text.strip())
            yield from _joined([row for row in rows if row.text.strip()])
        else:
            yield from rows


def _gathered(run: Iterator[Record]) -> list[Record]:
    """Stops at the limit, because one id on every row would pull a whole file into memory."""
    rows = list(islice(run, _MANY_ROWS))
    if len(rows) < _MANY_ROWS:
        return rows
    texts = {row.text for row in rows}
    length = sum(map(len, texts))
    for row in run:
        if length > MAX_DOCUMENT_CHARS:
            raise TooLarge(
                f"{rows[0].place}: the rows with the id “{row.id}” have over "
                f"{MAX_DOCUMENT_CHARS:,} characters, which is the limit. "
                "Divide them into several documents."
            )
        length += 0 if row.text in texts else len(row.text)
        texts.add(row.text)
        rows.append(row)
    return rows


def _joined(rows: list[Record]) -> Iterator[Record]:
    lines = list(_lines(rows))
    starts: dict[Line, int] = {}
    length = 0
    for line in dict.fromkeys(lines):
        starts[line] = length
        length += len(line[0]) + 1
    try:
        text = checked_text("\n".join(text for text, _ in starts))
    except Refusal as refusal:
        raise located(refusal, rows[0].place) from None
    meta = joined_meta([row.meta for row in rows])
    for row, line in zip(rows, lines, strict=True):
        unit = row.units[0] if row.units else whole_unit(row, None)
        moved = replace(unit, start=unit.start + starts[line], end=unit.end + starts[line])
        yield replace(row, text=text, meta=meta, units=[moved])


def _lines(rows: list[Record]) -> Iterator[Line]:
    """A text that is repeated at once, or by another annotator, is the same unit again."""
    occurrences: Counter[tuple[str, str | None]] = Counter()
    for text, run in groupby(rows, key=attrgetter("text")):
        annotators = [row.annotator for row in run]
        occurrences.update((text, annotator) for annotator in set(annotators))
        occurrence = max(occurrences[text, annotator] for annotator in annotators)
        yield from [(text, occurrence)] * len(annotators)


def joined_meta(rows: list[dict[str, Any]]) -> dict[str, Any]:
    """A column that differs between the rows is kept as a list, with an entry for each."""
    meta = {}
    for key in dict.fromkeys(key for row in rows for key in row):
        values = [row.get(key) for row in rows]
        filled = [value for value in values if value is not None] or [None]
        meta[key] = filled[0] if filled.count(filled[0]) == len(filled) else values
    return meta
