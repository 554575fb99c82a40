"""Turns the command line's reading options into those of `formats`."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import fields

from annotation_app.cli.terminal import say
from annotation_app.errors import Refusal
from annotation_app.formats import Columns, ReadOptions, Record, read_file, stream_file
from annotation_app.formats.decoding import is_guess
from annotation_app.formats.source import START_BYTES


def columns_given(options: Namespace) -> dict[str, str] | None:
    roles = [field.name for field in fields(Columns)]
    columns = dict(pair.partition("=")[::2] for pair in options.column)
    if columns and ("text" not in columns or not columns.keys() <= set(roles)):
        raise Refusal(
            f"--column takes ROLE=HEADER with a role of {', '.join(roles)}, and text is needed."
        )
    return columns or None


def records_of_file(options: Namespace) -> Iterator[Record]:
    return read_file(options.file.name, options.file.read_bytes(), _how(options)).records


def streamed_records(options: Namespace) -> Iterator[Record]:
    """Of a file of any length, or of standard input."""
    is_piped = str(options.file) == "-"
    name = "standard input" if is_piped else options.file.name
    with nullcontext(sys.stdin.buffer) if is_piped else options.file.open("rb") as file:
        reading = stream_file(name, file, _how(options))
        is_long = not file.seekable() or file.tell() >= START_BYTES
        if is_long and is_guess(reading.encoding) and not options.encoding:
            say(f"Reading {name} as {reading.encoding}. If that is wrong, use --encoding.")
        yield from reading.records


def _how(options: Namespace) -> ReadOptions:
    columns = columns_given(options)
    return ReadOptions(options.encoding, Columns(**columns) if columns else None)
