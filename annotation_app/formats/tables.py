"""What the layouts of an exported table share. Each is served as CSV and as XLSX."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from annotation_app.formats.cells import NO_LABEL, write_labels
from annotation_app.formats.label_paths import name_key
from annotation_app.formats.layer_columns import is_layer_column
from annotation_app.formats.records import Record, UnitRecord, WriteOptions
from annotation_app.formats.unit_rows import UnitRow

Cell = str | int | float | None
_PLAIN = frozenset({str, int, float, type(None)})


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]
    legend: "Table | None" = None
    """What the columns stand for, where their names cannot say it exactly."""


Layout = Callable[[Iterable[Record], WriteOptions], Table]


def with_extra_columns(fixed: Iterable[str], options: WriteOptions) -> list[str]:
    """The provenance and the metadata, with a prefix where the name is taken."""
    header = {name: name for name in fixed}
    for prefix, keys in ("provenance.", options.provenance_keys), ("meta.", options.meta_keys):
        for name in keys:
            while name_key(name) in header or is_layer_column(name):
                name = prefix + name
            header[name_key(name)] = name
    return list(header.values())


def extra_cells(row: UnitRow, options: WriteOptions) -> list[Cell]:
    provenance, meta = row.unit.provenance, row.record.meta
    values = *map(provenance.get, options.provenance_keys), *map(meta.get, options.meta_keys)
    return [value if type(value) in _PLAIN else as_json(value) for value in values]


def labels_cell(unit: UnitRecord) -> str:
    """A tie does not say that no label applies."""
    if unit.labels:
        return write_labels(unit.labels)
    return "" if unit.labels is None or unit.disputed else NO_LABEL


def as_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
