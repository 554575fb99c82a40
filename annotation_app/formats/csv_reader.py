"""CSV and TSV files, with whichever separator the spreadsheet chose."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from annotation_app.errors import Refusal
from annotation_app.formats import conll_reader
from annotation_app.formats.limits import MAX_FILE_BYTES
from annotation_app.formats.reading import Reading
from annotation_app.formats.records import Columns, ReadOptions
from annotation_app.formats.source import Source
from annotation_app.formats.table_columns import HEADER_ROWS, Row, find_header, header_names
from annotation_app.formats.table_reader import read_table

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\udfff"  # Decoded text holds no surrogates.
_EXCEL_HINT = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
_SAMPLE_CHARS = 1_000_000
_CHUNK_CHARS = 65_536

# The module's own limit is 131,072 characters a cell, and it can only be set globally.
csv.field_size_limit(MAX_FILE_BYTES)


class _Dialect(NamedTuple):
    separator: str
    padded: bool = False
    quoted: bool = True


def read(name: str, source: Source, options: ReadOptions) -> Reading:
    if conll_reader.claims(name, source, options):
        return conll_reader.read(name, source, options)
    dialect, header_index = best_layout(source, options.columns)
    header_row = _sample(source, dialect)[header_index]
    rows = body_rows(name, source, dialect, header_index, header_row)
    return read_table("csv", name, header_names(header_row), rows, options, source.encoding)


def best_layout(source: Source, given: Columns | None) -> tuple[_Dialect, int]:
    """The dialect that gives the most convincing header, and that header's index."""
    hint = _EXCEL_HINT.match(source.start)
    candidates = []
    for separator in hint[1] if hint else _SEPARATORS:
        rows = _sample(source, _Dialect(separator))
        index, familiar = find_header(rows, given)
        header, body = rows[index], [row for row in rows[index:] if row]
        regular = sum(len(row) == len(header) for row in body) / len(body)
        rank = (familiar, len(header) > 1, regular, -index, len(header))
        candidates.append((rank, separator, index, header))
    _, separator, index, header = max(candidates, key=lambda candidate: candidate[0])
    if len(header) == 1:
        return _Dialect(_NO_SEPARATOR, quoted=_quotes_enclose_cells(source, _NO_SEPARATOR)), index
    padded = all(cell.startswith(" ") for cell in header[1:])
    quoted = separator != "\t" or _quotes_enclose_cells(source, separator)
    return _Dialect(separator, padded, quoted), index


def _quotes_enclose_cells(source: Source, separator: str) -> bool:
    """Scripts write TSV without quoting, so there a quotation mark may just open a sentence.

    The one that tells may come last, so even a streamed file is looked through first.
    """
    if any('"' in piece for piece in source.pieces()):
        try:
            for _ in _rows(source.pieces(), _Dialect(separator), strict=True):
                pass
        except csv.Error:
            return any('""' in piece for piece in source.pieces())
    return True


def _sample(source: Source, dialect: _Dialect) -> list[Row]:
    rows = _rows([source.start[:_SAMPLE_CHARS]], dialect, strict=False)
    return list(islice(rows, HEADER_ROWS))


def body_rows(
    name: str, source: Source, dialect: _Dialect, header_index: int, header_row: Row
) -> Iterator[tuple[int, Row]]:
    number = 0
    try:
        for number, row in enumerate(_rows(source.pieces(), dialect, strict=True), 1):
            # Tables that were joined end to end repeat their header.
            if number > header_index + 1 and (row != header_row or len(row) == 1):
                yield number, row
    except csv.Error:
        raise Refusal(
            f"{name}, row {number + 1}: a cell opens with a double quote that does not close at "
            'the end of the cell. Enclose the whole cell in quotes, and write each " in it as "".'
        ) from None


def _rows(pieces: Iterable[str], dialect: _Dialect, *, strict: bool) -> Iterator[Row]:
    return csv.reader(
        chain.from_iterable(_chunks(pieces)),
        delimiter=dialect.separator,
        skipinitialspace=dialect.padded,
        quoting=csv.QUOTE_MINIMAL if dialect.quoted else csv.QUOTE_NONE,
        strict=strict,
    )


def _chunks(pieces: Iterable[str]) -> Iterator[io.StringIO]:
    """Without Excel's hint. One StringIO for a whole file would take four bytes a character."""
    for number, piece in enumerate(pieces):
        hint = None if number else _EXCEL_HINT.match(piece)
        start = hint.end() if hint else 0
        while start < len(piece):
            end = piece.find("\n", start + _CHUNK_CHARS) + 1 or len(piece)
            yield io.StringIO(piece[start:end], newline="")
            start = end
