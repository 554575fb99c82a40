"""Files in and out. Every format reads into, or writes from, the records of `records`."""

from annotation_app.formats.files import File
from annotation_app.formats.notes import Notes
from annotation_app.formats.opening import read_file, read_files, stream_file
from annotation_app.formats.reading import ColumnsNeeded, Reading
from annotation_app.formats.records import (
    Columns,
    ReadOptions,
    Record,
    Span,
    Split,
    UnitRecord,
    WriteOptions,
)
from annotation_app.formats.registry import WRITERS, write_records
from annotation_app.formats.splitting import split_text

__all__ = [
    "WRITERS",
    "Columns",
    "ColumnsNeeded",
    "File",
    "Notes",
    "ReadOptions",
    "Reading",
    "Record",
    "Span",
    "Split",
    "UnitRecord",
    "WriteOptions",
    "read_file",
    "read_files",
    "split_text",
    "stream_file",
    "write_records",
]
