"""Opens an archive, and gives its rows with their types checked."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from typing import IO, Annotated, Any
from uuid import UUID

import msgspec
from django.db.models import Field

from annotation_app.archive import FORMAT, MANIFEST
from annotation_app.archive.tables import TABLES, Archived
from annotation_app.errors import Refusal, TooLarge

MAX_UNPACKED_BYTES = 16 * 2**30
MAX_ENTRY_BYTES = 512 * 2**20
"""Of what is held in memory at once: a model's file, or one row."""
ROWS_PER_CHUNK, BYTES_PER_CHUNK = 3000, 4 * 2**20

_TYPES: dict[str, Any] = {
    "BooleanField": bool,
    "CharField": str,
    "DateField": date,
    "DateTimeField": Annotated[datetime, msgspec.Meta(tz=True)],
    "FloatField": float,
    "TextField": str,
    "UUIDField": UUID,
}


class _Listed(msgspec.Struct):
    rows: int
    columns: list[str]


class _Manifest(msgspec.Struct):
    format: int
    movestep: str
    tables: dict[str, _Listed]


@contextmanager
def as_damage(place: str) -> Iterator[None]:
    """An archive is written by a program, so whatever is wrong with it has the same remedy."""
    try:
        yield
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        RuntimeError,
        msgspec.MsgspecError,
    ) as error:
        raise Refusal(f"{place} is damaged ({error}). Download the archive again.") from error


class Archive:
    def __init__(self, name: str, file: IO[bytes]) -> None:
        self.name = name
        if not is_archive(file):
            raise Refusal(f"{name} is not a Movestep project archive, or has been cut short.")
        self._zip = zipfile.ZipFile(file)
        if sum(entry.file_size for entry in self._zip.infolist()) > MAX_UNPACKED_BYTES:
            raise TooLarge(f"{name} unpacks to more than {MAX_UNPACKED_BYTES // 2**30} GB.")
        with as_damage(f"{name}, {MANIFEST}"):
            manifest = msgspec.json.decode(self.file(MANIFEST), type=_Manifest)
        known = {table.name: {column.name for column in table.columns} for table in TABLES}
        unknown = any(not known.get(n, set()) >= set(t.columns) for n, t in manifest.tables.items())
        if manifest.format > FORMAT or unknown:
            raise Refusal(
                f"{name} is from a newer Movestep ({manifest.movestep[:20]}). Upgrade this one."
            )
        self._tables = manifest.tables

    def count(self, table: Archived) -> int:
        return self._tables[table.name].rows if table.name in self._tables else 0

    def columns(self, table: Archived) -> list["Field[Any, Any]"]:
        """An older archive may lack some, and whole tables."""
        by_name = {column.name: column for column in table.columns}
        return [by_name[name] for name in self._tables[table.name].columns]

    def file(self, entry: str) -> bytes:
        if self._zip.getinfo(entry).file_size > MAX_ENTRY_BYTES:
            raise TooLarge(f"{self.name}, {entry} is over {MAX_ENTRY_BYTES // 2**20} MB.")
        return self._zip.read(entry)

    def chunks(self, table: Archived) -> Iterator[list[tuple[Any, ...]]]:
        """JSON cells stay text."""
        types = tuple(map(_type_of, self.columns(table)))
        decode = msgspec.json.Decoder(tuple[types]).decode  # type: ignore[valid-type]
        rows, size, count = [], 0, 0
        with self._zip.open(table.entry()) as file:
            for count, line in enumerate(iter(lambda: file.readline(MAX_ENTRY_BYTES), b""), 1):
                try:
                    rows.append(decode(line))
                except msgspec.MsgspecError as error:
                    raise ValueError(f"row {count}: {error}") from error
                size += len(line)
                if len(rows) == ROWS_PER_CHUNK or size >= BYTES_PER_CHUNK:
                    yield rows
                    rows, size = [], 0
        if count != self.count(table):
            raise ValueError(f"it has {count:,} rows and not {self.count(table):,}")
        if rows:
            yield rows


def is_archive(file: IO[bytes]) -> bool:
    try:
        return {MANIFEST, TABLES[-1].entry()} <= set(zipfile.ZipFile(file).namelist())
    except zipfile.BadZipFile:
        return False


def _type_of(column: "Field[Any, Any]") -> Any:
    kind = column.get_internal_type()
    if kind == "JSONField":
        return msgspec.Raw
    plain = _TYPES.get(kind, Annotated[int, msgspec.Meta(ge=-(2**63), le=2**63 - 1)])
    return plain | None if column.null else plain
