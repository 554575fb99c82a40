"""An upload's files, out of the database."""

import io
from functools import partial
from tempfile import TemporaryFile
from typing import IO

from annotation_app.formats import File
from annotation_app.models import Import, UploadedPiece


def uploaded_files(source: Import) -> list[File]:
    stored = source.files.order_by("id").values_list("id", "name", "size", "packed", "content")
    return [
        File(name, size, partial(_opened, file, bytes(start), size), packed)
        for file, name, size, packed, start in stored
    ]


def _opened(file: int, start: bytes, size: int) -> IO[bytes]:
    if len(start) == size:
        return io.BytesIO(start)
    whole = TemporaryFile()  # noqa: SIM115
    whole.write(start)
    pieces = UploadedPiece.objects.filter(file=file).order_by("id")
    for piece in list(pieces.values_list("id", flat=True)):
        whole.write(pieces.values_list("content", flat=True).get(pk=piece))
    whole.seek(0)
    return whole
