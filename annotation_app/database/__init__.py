"""What the ORM does not do as we need: one lock for both databases, and speed on two paths."""

from annotation_app.database.locks import consistent_reads, locked
from annotation_app.database.prepared import Slot, prepared
from annotation_app.database.rows import chunks, insert_rows, refresh_statistics, update_row

__all__ = [
    "Slot",
    "chunks",
    "consistent_reads",
    "insert_rows",
    "locked",
    "prepared",
    "refresh_statistics",
    "update_row",
]
