"""Other tools' JSON and tables, told from ordinary files by their first objects."""

from collections.abc import Iterator, Sequence
from typing import Any, Protocol

from annotation_app.formats.json_items import Item
from annotation_app.formats.records import ReadOptions, Record

SAMPLE_SIZE = 50
Sample = Sequence[dict[str, Any]]


class Dialect(Protocol):
    """A module with these. A table's rows come as objects whose values are all text."""

    NAME: str

    def recognises(self, sample: Sample) -> bool: ...

    def records(
        self, items: Iterator[Item], sample: Sample, options: ReadOptions
    ) -> Iterator[Record]: ...


OF_JSON: list[Dialect] = []
OF_TABLES: list[Dialect] = []


def dialect_of(sample: Sample, among: Sequence[Dialect]) -> Dialect | None:
    return next((each for each in among if sample and each.recognises(sample)), None)
