"""Files that are read together: those of an upload, of a folder, or inside a zip file."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from typing import IO

from annotation_app.errors import Refusal, TooLarge
from annotation_app.formats.limits import (
    MAX_FILE_BYTES,
    MAX_PACKED_FILES,
    MAX_UNPACKED_BYTES,
    storable,
)

ZIP_FAULTS = (zipfile.BadZipFile, LZMAError, zlib.error, EOFError, RuntimeError)
"""A password, or a method that Python lacks, gives a RuntimeError."""


@dataclass(frozen=True)
class File:
    name: str
    """With its folders, if it came from a folder or a zip file."""
    size: int
    open: Callable[[], IO[bytes]]
    packed: bool = False
    """It came with others in a folder or a zip file, and was not chosen by itself."""

    @classmethod
    def of(cls, name: str, content: bytes) -> "File":
        return cls(storable(name), len(content), partial(io.BytesIO, content))

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name)

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    def content(self) -> bytes:
        require_within_limit(self.size)
        with self.open() as file, as_damage():
            return file.read()


def files_at(path: Path) -> list[File]:
    if not path.is_dir():
        return [File(storable(path.name), path.stat().st_size, partial(_read_from, path))]
    inside = ((each.relative_to(path).as_posix(), each) for each in sorted(path.rglob("*")))
    return [
        File(storable(name), each.stat().st_size, partial(_read_from, each), packed=True)
        for name, each in inside
        if each.is_file() and not is_clutter(name)
    ]


def with_paths(files: list[File], lines: str) -> list[File]:
    """An upload's files as a zip file of their folder would give them. A line is one's path."""
    if not lines.strip():
        return files
    paths = storable(lines).replace("\r\n", "\n").split("\n")
    if len(paths) != len(files):
        raise Refusal(f"There are {len(files)} files and {len(paths)} paths. Give each a line.")
    pairs = list(zip(paths, files, strict=True))
    inside = [replace(f, name=path, packed=True) for path, f in pairs if path]
    kept = [file for path, file in pairs if not path]
    kept += sorted((f for f in inside if not is_clutter(f.name)), key=lambda file: file.name)
    if not kept:
        raise Refusal("The folder has only hidden files.")
    return kept


def _read_from(path: Path) -> IO[bytes]:
    return path.open("rb")


def is_clutter(name: str) -> bool:
    """What an operating system or an office program leaves beside a user's files."""
    parts = [part for part in PurePosixPath(name).parts if part != ".."]
    junk = ("__MACOSX", "Thumbs.db", "desktop.ini")
    return any(part.startswith((".", "~$")) or part in junk for part in parts)


class Allowance:
    """What all the zip files of one import may still unpack to."""

    def __init__(self) -> None:
        self.bytes, self.files = MAX_UNPACKED_BYTES, MAX_PACKED_FILES

    def take(self, entries: Iterable[zipfile.ZipInfo]) -> None:
        """By the sizes that the zip file states, past which Python reads nothing."""
        for entry in entries:
            self.bytes, self.files = self.bytes - entry.file_size, self.files - 1
        if self.bytes < 0:
            limit = MAX_UNPACKED_BYTES // 2**30
            raise TooLarge(f"it unpacks to more than {limit} GB. Import it in parts.")
        if self.files < 0:
            raise TooLarge(f"it holds more than {MAX_PACKED_FILES:,} files. Import it in parts.")


def unpacked(file: File, allowance: Allowance) -> list[File]:
    """Nothing is written to disk, so a name is only ever a name."""
    with as_damage():
        archive = zipfile.ZipFile(io.BytesIO(file.content()))
    entries = [entry for entry in archive.infolist() if not entry.is_dir()]
    allowance.take(entries)
    if any(entry.flag_bits & 1 for entry in entries):
        raise Refusal("it has a password. Unpack it, and import the files inside.")
    named = ((storable(_name_of(entry)).replace("\\", "/"), entry) for entry in entries)
    return [
        File(name, entry.file_size, partial(_opened, archive, entry), packed=True)
        for name, entry in sorted(named, key=lambda pair: pair[0])
        if not is_clutter(name)
    ]


def _name_of(entry: zipfile.ZipInfo) -> str:
    """macOS and Linux write UTF-8 without setting the flag that says so."""
    try:
        return entry.filename.encode("cp437").decode()
    except UnicodeError:
        return entry.filename


def _opened(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    with as_damage():
        if entry.header_offset < 0:
            raise zipfile.BadZipFile("an entry lies before its start")
        return archive.open(entry)


@contextmanager
def as_damage() -> Iterator[None]:
    try:
        yield
    except ZIP_FAULTS as error:
        raise _damaged(error) from None
    except OSError as error:
        # The one that bzip2 raises has no number.
        raise error if error.errno else _damaged(error) from None


def _damaged(error: Exception) -> Refusal:
    return Refusal(f"the zip file is damaged ({error}). Pack or download it again.")


def require_within_limit(size: int, advice: str = "Divide it into several.") -> None:
    if size > MAX_FILE_BYTES:
        raise TooLarge(f"the file is larger than {MAX_FILE_BYTES // 2**20} MB. {advice}")
