"""JSON and JSON Lines: the exchange format, unless the first objects show another tool's export."""

from collections.abc import Iterator
from itertools import chain

from annotation_app.errors import Refusal
from annotation_app.formats import exchange_reader
from annotation_app.formats.dialects import OF_JSON, SAMPLE_SIZE, dialect_of
from annotation_app.formats.json_items import Item, items_of
from annotation_app.formats.reading import Reading
from annotation_app.formats.records import ReadOptions
from annotation_app.formats.source import Source


def read(name: str, source: Source, options: ReadOptions) -> Reading:
    # A pipe of long lines must not wait for more of them than its start had.
    at_hand = source.start.count("\n") if source.streamed else 0
    first, items = _with_sample(items_of(name, source), min(at_hand or SAMPLE_SIZE, SAMPLE_SIZE))
    sample = [value for _, value in first if isinstance(value, dict)]
    if dialect := dialect_of(sample, OF_JSON, options.format):
        return Reading(dialect.NAME, source.encoding, dialect.records(items, sample, options))
    return Reading("exchange", source.encoding, exchange_reader.records(items))


def _with_sample(items: Iterator[Item], size: int) -> tuple[list[Item], Iterator[Item]]:
    """The first few, and all of them. A fault among the first is raised in its turn."""
    first: list[Item] = []
    try:
        while len(first) < size and (item := next(items, None)):
            first.append(item)
    except Refusal as refusal:
        items = _raising(refusal)
    return first, chain(first, items)


def _raising(refusal: Refusal) -> Iterator[Item]:
    yield from ()
    raise refusal
