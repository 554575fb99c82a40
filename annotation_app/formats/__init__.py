"""Files in and out. Every format reads into, or writes from, the records of `records`."""

from annotation_app.formats.reading import ColumnsNeeded, Reading
from annotation_app.formats.records import Columns, ReadOptions, Record, Span, Split, UnitRecord
from annotation_app.formats.registry import READERS, WRITERS, read_file, stream_file, write_records
from annotation_app.formats.splitting import split_text

__all__ = [
    "READERS",
    "WRITERS",
    "Columns",
    "ColumnsNeeded",
    "ReadOptions",
    "Reading",
    "Record",
    "Span",
    "Split",
    "UnitRecord",
    "read_file",
    "split_text",
    "stream_file",
    "write_records",
]
