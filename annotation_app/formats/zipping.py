"""Writes a zip file piece by piece, so that it can be sent while it is being made."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

Entry = tuple[str, Iterable[bytes]]
"""A name and its content."""

_CHUNK_BYTES = 65_536


class _Outlet(io.RawIOBase):
    """It cannot seek, which makes `zipfile` put each entry's size after its content."""

    def __init__(self) -> None:
        self.waiting = bytearray()

    def writable(self) -> bool:
        return True

    def write(self, content: Any) -> int:
        self.waiting += content
        return len(content)

    def take(self) -> bytes:
        taken, self.waiting = bytes(self.waiting), bytearray()
        return taken


def zipped(entries: Iterable[Entry], *, huge: bool = False) -> Iterator[bytes]:
    """With `huge`, an entry may pass 2 GB. Spreadsheet programs refuse the headers for that."""
    outlet = _Outlet()
    with zipfile.ZipFile(outlet, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for name, pieces in entries:
            with archive.open(name, "w", force_zip64=huge) as entry:
                for piece in pieces:
                    entry.write(piece)
                    if len(outlet.waiting) >= _CHUNK_BYTES:
                        yield outlet.take()
            if len(outlet.waiting) >= _CHUNK_BYTES:
                yield outlet.take()
    yield outlet.take()
