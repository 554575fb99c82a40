"""Turns the command line's reading options into those of `formats`."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from annotation_app.cli.terminal import say
from annotation_app.errors import Refusal
from annotation_app.formats import Columns, ReadOptions, Record, read_files, stream_file
from annotation_app.formats.decoding import is_guess
from annotation_app.formats.files import files_at
from annotation_app.formats.format_names import require_known_format
from annotation_app.formats.source import START_BYTES

_REPEATABLE = {"marks", "ignore"}


def columns_given(options: Namespace) -> dict[str, Any] | None:
    roles = [field.name for field in fields(Columns)]
    columns: dict[str, Any] = {}
    for role, _, name in (pair.partition("=") for pair in options.column):
        if role not in roles or not name:
            raise Refusal(f"--column takes ROLE=HEADER with a role of {', '.join(roles)}.")
        columns[role] = [*columns.get(role, ()), name] if role in _REPEATABLE else name
    if "text" not in columns and columns.keys() - _REPEATABLE:
        raise Refusal("with these columns, --column text=HEADER is needed too.")
    return columns or None


def records_of_file(options: Namespace) -> Iterator[Record]:
    return records_in(options.file, how_to_read(options))


def streamed_records(options: Namespace) -> Iterator[Record]:
    """Of a file of any length, or of standard input."""
    return records_in(options.file, replace(how_to_read(options), streamed=True))


def records_in(path: Path, how: ReadOptions, *, quiet: bool = False) -> Iterator[Record]:
    """Of a file or a folder. Once they have all been read, says what could not be."""
    is_piped = str(path) == "-"
    files = [] if is_piped else files_at(path)
    readings = [stream_file("standard input", sys.stdin.buffer, how)] if is_piped else None
    partly_seen = how.streamed and (is_piped or any(f.size >= START_BYTES for f in files))
    for reading in readings or read_files(files, how):
        is_guessed = reading.encoding and is_guess(reading.encoding)
        if partly_seen and is_guessed and not (how.encoding or quiet):
            say(f"Reading {path.name} as {reading.encoding}. If that is wrong, use --encoding.")
        yield from reading.records
    for note in [] if quiet else how.notes.listed():
        say(str(note))


def how_to_read(options: Namespace) -> ReadOptions:
    columns = columns_given(options)
    require_known_format(options.read_as)
    chosen = Columns(**columns) if columns else None
    return ReadOptions(
        options.encoding, chosen, format=options.read_as, sheet=options.sheet, split=options.split
    )
