"""Turns the command line's reading options into those of `formats`."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import fields

from annotation_app.errors import Refusal
from annotation_app.formats import Columns, ReadOptions, Record, read_file


def columns_given(options: Namespace) -> dict[str, str] | None:
    roles = [field.name for field in fields(Columns)]
    columns = dict(pair.partition("=")[::2] for pair in options.column)
    if columns and ("text" not in columns or not columns.keys() <= set(roles)):
        raise Refusal(
            f"--column takes ROLE=HEADER with a role of {', '.join(roles)}, and text is needed."
        )
    return columns or None


def records_of_file(options: Namespace) -> Iterator[Record]:
    columns = columns_given(options)
    how = ReadOptions(options.encoding, Columns(**columns) if columns else None)
    return read_file(options.file.name, options.file.read_bytes(), how).records
