"""What a reader is given, what it returns, and how it says where a fault is."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar

from annotation_app.errors import Refusal
from annotation_app.formats.records import Columns, Record

T = TypeVar("T")


@dataclass(frozen=True)
class Reading:
    format: str
    encoding: str
    """Empty where the user has none to choose."""
    records: Iterator[Record]
    """Lazy: a fault in a record is raised when the iterator reaches it."""
    header: tuple[str, ...] = ()
    columns: Columns | None = None
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    """Of a workbook: those that have cells, and the one that is read."""


class ColumnsNeeded(Refusal):
    """The table can be read once the user says what its columns are for."""

    code = "columns_needed"

    def __init__(self, message: str, header: tuple[str, ...]) -> None:
        super().__init__(message)
        self.header = header
        self.sheets: tuple[str, ...] = ()


def with_sample(items: Iterator[T], size: int) -> tuple[list[T], Iterator[T]]:
    """The first few, and all of them. A fault among the first is raised in its turn."""
    first: list[T] = []
    try:
        while len(first) < size and (item := next(items, None)):
            first.append(item)
    except Refusal as refusal:
        items = _raising(refusal)
    return first, chain(first, items)


def _raising(refusal: Refusal) -> Iterator[T]:
    yield from ()
    raise refusal


class NoText(Refusal):
    """Among the files of a folder or a zip file, such a one is only counted."""


def located(refusal: Refusal, place: str) -> Refusal:
    """The same refusal with the place in front, so that no check needs to know where it runs."""
    refusal.args = (f"{place}: {refusal}",)
    return refusal
