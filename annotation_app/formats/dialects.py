"""Other tools' JSON and tables, told from ordinary files by their first objects."""

from collections.abc import Iterator, Sequence
from typing import Any, Protocol

from annotation_app.formats.json_items import Item
from annotation_app.formats.records import ReadOptions, Record
from annotation_app.formats.tools import dataturks, doccano, label_studio, prodigy

SAMPLE_SIZE = 50
Sample = Sequence[dict[str, Any]]


class Dialect(Protocol):
    """A module with these. A table's rows come as objects whose values are all text."""

    NAME: str

    def recognises(self, sample: Sample) -> bool: ...

    def records(
        self, items: Iterator[Item], sample: Sample, options: ReadOptions
    ) -> Iterator[Record]: ...


OF_JSON: list[Dialect] = [label_studio, prodigy, dataturks, doccano]
OF_TABLES: list[Dialect] = [label_studio, doccano]


def dialect_of(sample: Sample, among: Sequence[Dialect], named: str | None) -> Dialect | None:
    if named:
        return next((each for each in among if named == each.NAME), None)
    return next((each for each in among if sample and each.recognises(sample)), None)
