"""JSON and JSON Lines: another tool's export, the exchange format, or else a table."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from annotation_app.errors import Refusal
from annotation_app.formats import exchange_reader, json_table
from annotation_app.formats.dialects import OF_JSON, SAMPLE_SIZE, Dialect, Sample, dialect_of
from annotation_app.formats.format_names import EXCHANGE, TABLE
from annotation_app.formats.json_items import Item, items_of
from annotation_app.formats.json_shapes import as_objects, unwrapped
from annotation_app.formats.reading import Reading, with_sample
from annotation_app.formats.records import Columns, ReadOptions
from annotation_app.formats.source import Source
from annotation_app.formats.table_columns import PROPOSAL_ROWS, Header, choose_columns

_STRUCTURE = frozenset({"units", "spans", "disputed_spans", "scales"})
_EXCHANGE_KEYS = _STRUCTURE | {"text", "id", "annotator", "label", "labels", "meta"}


def read(name: str, source: Source, options: ReadOptions) -> Reading:
    # A pipe of long lines must not wait for more of them than its start had.
    at_hand = source.start.count("\n") if source.streamed else 0
    first, items = with_sample(items_of(name, source), min(at_hand or SAMPLE_SIZE, SAMPLE_SIZE))
    is_alone = len(first) == 1 and not dialect_of(_objects(first), OF_JSON, None)
    if is_alone and (inside := unwrapped(name, first[0][1], options.notes)):
        _, *others = items
        first, items = with_sample(chain(inside, others), SAMPLE_SIZE)
    if objects := as_objects(first, items):
        first, items = with_sample(objects, len(first))
    sample = _objects(first)
    if dialect := _dialect(sample, options):
        return Reading(dialect.NAME, source.encoding, dialect.records(items, sample, options))

    def as_exchange(header: Header = (), columns: Columns | None = None) -> Reading:
        return Reading(EXCHANGE, source.encoding, exchange_reader.records(items), header, columns)

    is_open = options.columns is None and options.format != TABLE
    keys = {key for each in sample for key in each}
    folded = {key.strip().lower() for key in keys}
    if options.format == EXCHANGE or not sample:
        return as_exchange()
    if is_open and "text" in folded and folded & _STRUCTURE:
        if (folded & _EXCHANGE_KEYS) - keys:
            items = ((place, _in_lower_case(value)) for place, value in items)
        return as_exchange()
    if not source.streamed:
        first, items = with_sample(items, PROPOSAL_ROWS)
    header: Header = ()
    if is_open and any(not isinstance(each.get("text", {}), dict) for each in sample):
        # Whatever is wrong with these records, the exchange reader says where.
        with suppress(Refusal):
            header, rows = json_table.table_of(_objects(first))
            columns = choose_columns(header, rows, None)
            if _needs_table(columns, _objects(first)):
                return _as_table(source, items, header, columns, options)
        return as_exchange(header, _exchange_columns(keys))
    header, rows = json_table.table_of(_objects(first))
    return _as_table(source, items, header, choose_columns(header, rows, options.columns), options)


def _objects(items: list[Item]) -> list[dict[str, Any]]:
    return [value for _, value in items if isinstance(value, dict)]


def _dialect(sample: Sample, options: ReadOptions) -> Dialect | None:
    is_settled = options.format in (EXCHANGE, TABLE) or (options.columns and not options.format)
    return None if is_settled else dialect_of(sample, OF_JSON, options.format)


def _in_lower_case(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    names = ((key, key.strip().lower()) for key in value)
    return {new if new in _EXCHANGE_KEYS and new not in value else k: value[k] for k, new in names}


def _needs_table(columns: Columns, sample: Sample) -> bool:
    """Whether objects with a `text` have labels or names that the exchange format would miss."""
    named = filter(None, (columns.id, columns.annotator, columns.labels))
    if columns.steps or any(
        name not in _EXCHANGE_KEYS and name.lower() in _EXCHANGE_KEYS for name in named
    ):
        return True
    if columns.marks:
        return not any(name.startswith("meta.") for name in columns.marks)
    is_numbered = any(type(each.get("label")) is int for each in sample)
    return is_numbered or (columns.labels or "").lower() in ("move", "moves")


def _exchange_columns(keys: set[str]) -> Columns:
    named = ("id", "annotator", "labels" if "labels" in keys else "label")
    id_key, annotator, labels = (key if key in keys else None for key in named)
    return Columns("text", id_key, annotator, labels)


def _as_table(
    source: Source, items: Iterator[Item], header: Header, columns: Columns, options: ReadOptions
) -> Reading:
    records = json_table.records(items, header, columns, options)
    return Reading("json-table", source.encoding, records, header, columns)
