"""What a reader is given, what it returns, and how it says where a fault is."""

from collections.abc import Iterator
from dataclasses import dataclass

from annotation_app.errors import Refusal
from annotation_app.formats.records import Columns, Record


@dataclass(frozen=True)
class Reading:
    format: str
    encoding: str
    records: Iterator[Record]
    """Lazy: a fault in a record is raised when the iterator reaches it."""
    header: tuple[str, ...] = ()
    columns: Columns | None = None


class ColumnsNeeded(Refusal):
    """The table can be read once the user says what its columns are for."""

    code = "columns_needed"

    def __init__(self, message: str, header: tuple[str, ...]) -> None:
        super().__init__(message)
        self.header = header


class NoText(Refusal):
    """Among the files of a folder or a zip file, such a one is only counted."""


def located(refusal: Refusal, place: str) -> Refusal:
    """The same refusal with the place in front, so that no check needs to know where it runs."""
    refusal.args = (f"{place}: {refusal}",)
    return refusal
