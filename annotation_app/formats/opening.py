"""Finds the reader for each file, and opens zip files."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import PurePath
from typing import IO

from annotation_app.errors import Refusal, TooLarge
from annotation_app.formats import conll_reader, csv_reader, json_reader
from annotation_app.formats.files import (
    ZIP_FAULTS,
    Allowance,
    File,
    as_damage,
    require_within_limit,
    unpacked,
)
from annotation_app.formats.limits import MAX_FILE_BYTES, MAX_ZIP_DEPTH, storable
from annotation_app.formats.reading import NoText, Reading, located
from annotation_app.formats.records import ReadOptions, Record
from annotation_app.formats.registry import (
    ADVICE,
    BINARY_READERS,
    SET_READERS,
    STREAMING,
    TEXT_READERS,
    ZIP_SUFFIXES,
    TextReader,
)
from annotation_app.formats.source import START_BYTES, Source, Unreadable, streamed, whole

OTHER_TYPES = "files of a type that Movestep does not read"
_DECODED_AT_ONCE = 32 * 2**20


def read_files(files: Iterable[File], options: ReadOptions) -> Iterator[Reading]:
    """Take each one's records before asking for the next."""
    return _read(list(files), options, Allowance(), depth=0)


def _read(
    files: list[File], options: ReadOptions, allowance: Allowance, depth: int
) -> Iterator[Reading]:
    for read_set in SET_READERS:
        while files and (found := read_set(files, options)):
            reading, files = found
            yield reading
    for file in files:
        if file.suffix in ZIP_SUFFIXES:
            try:
                if depth == MAX_ZIP_DEPTH:
                    raise TooLarge(f"zip files are nested more than {depth} deep. Unpack them.")
                inside = unpacked(file, allowance)
            except Refusal as refusal:
                raise located(refusal, file.name) from None
            yield from _read(inside, options, allowance, depth + 1)
        elif file.packed and file.suffix not in TEXT_READERS | BINARY_READERS:
            options.notes.lose(OTHER_TYPES, file.name)
        else:
            try:
                yield from _read_one(file, options)
            except NoText:
                if not file.packed:
                    raise
                options.notes.lose("files without text (scans need OCR)", file.name)


def _read_one(file: File, options: ReadOptions) -> Iterator[Reading]:
    """Unless a file is very long, all of it tells its encoding."""
    if file.size > _DECODED_AT_ONCE or options.streamed:
        with file.open() as opened:
            yield stream_file(file.name, opened, options)
        return
    try:
        content = file.content()
    except Refusal as refusal:
        raise located(refusal, file.name) from None
    yield read_file(file.name, content, options)


def read_file(name: str, content: bytes, options: ReadOptions | None = None) -> Reading:
    name, options = storable(name), options or ReadOptions()
    try:
        require_within_limit(len(content))
        if read_bytes := BINARY_READERS.get(PurePath(name).suffix.lower()):
            return read_bytes(name, content, options)
        return _reader(name, options)(name, whole(content, options.encoding), options)
    except Refusal as refusal:
        raise located(refusal, name) from None


def stream_file(name: str, file: IO[bytes], options: ReadOptions | None = None) -> Reading:
    """The same for an open file of any length. Without a suffix, it is taken for JSON Lines."""
    name, options = storable(name), options or ReadOptions()
    if PurePath(name).suffix.lower() in BINARY_READERS:
        return read_file(name, file.read(MAX_FILE_BYTES + 1), options)
    try:
        is_told = PurePath(name).suffix or options.format == conll_reader.NAME
        reader = _reader(name, options) if is_told else json_reader.read
        with as_damage():
            reading = reader(name, _source(file, reader, options.encoding), options)
    except Refusal as refusal:
        raise located(refusal, name) from None
    return replace(reading, records=_with_faults_located(reading.records, name))


def _reader(name: str, options: ReadOptions) -> TextReader:
    if options.format == conll_reader.NAME:
        return conll_reader.read  # Corpora have names such as `eng.train`.
    suffix = PurePath(name).suffix.lower()
    if suffix not in TEXT_READERS:
        known = ", ".join([*TEXT_READERS, *BINARY_READERS, *ZIP_SUFFIXES])
        advice = ADVICE.get(suffix, "Save or rename it as one of those.")
        raise Refusal(f"Movestep reads only files that end in {known}. {advice}")
    return TEXT_READERS[suffix]


def _source(file: IO[bytes], reader: TextReader, encoding: str | None) -> Source:
    start = file.read(START_BYTES)
    if len(start) < START_BYTES:
        return whole(start, encoding)
    # A table may have to be read twice.
    if reader in STREAMING and (reader is not csv_reader.read or file.seekable()):
        source = streamed(start, file, encoding)
        is_one_line = source.start.find("\n", 0, -1) < 0
        if is_one_line and source.start.startswith("["):
            require_within_limit(_size(file), "Write it as JSON Lines, one document on each.")
        return source
    require_within_limit(_size(file))
    content = start + file.read(MAX_FILE_BYTES)
    require_within_limit(len(content))
    return whole(content, encoding)


def _size(file: IO[bytes]) -> int:
    """0 for a pipe."""
    if not file.seekable():
        return 0
    position, size = file.tell(), file.seek(0, io.SEEK_END)
    file.seek(position)
    return size


def _with_faults_located(records: Iterator[Record], name: str) -> Iterator[Record]:
    try:
        yield from records
    except ZIP_FAULTS as error:
        raise Refusal(f"{name}: the zip file is damaged ({error}).") from None
    except Unreadable as refusal:
        raise located(refusal, name) from None
