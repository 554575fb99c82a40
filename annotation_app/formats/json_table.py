"""JSON objects as the rows of a table. A nested key is a column such as `post.body`."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from annotation_app.errors import Refusal
from annotation_app.formats.json_items import Item
from annotation_app.formats.json_values import plain_value, to_labels, wrong_type
from annotation_app.formats.label_paths import clean_name, name_key
from annotation_app.formats.reading import located
from annotation_app.formats.records import Columns, ReadOptions, Record
from annotation_app.formats.table_columns import Header, Row, header_names
from annotation_app.formats.table_records import Entry, Table


def table_of(objects: Sequence[dict[str, Any]]) -> tuple[Header, list[Row]]:
    flat = [_flattened(plain_value(each)) for each in objects]
    names = {key: name for each in flat for key, (name, _) in each.items()}
    rows = [[_cell(each[key][1]) if key in each else "" for key in names] for each in flat]
    return header_names(list(names.values())), rows


def records(
    items: Iterator[Item], header: Header, columns: Columns, options: ReadOptions
) -> Iterator[Record]:
    table = Table(header, columns, options)
    keys = list(map(name_key, header))
    taken = {key for index, key in enumerate(keys) if index in table.taken}
    text_key = name_key(columns.text)
    label_keys = [name_key(name) for name in (columns.labels, columns.steps) if name]

    def entry(place: str, value: Any) -> Entry:
        if not isinstance(value, dict):
            raise wrong_type("the record", "an object, like the others", value)
        flat = _flattened(plain_value(value))
        if text_key not in flat:
            raise Refusal(f"the record has no “{columns.text}”. Put its text under that key.")
        if isinstance(text := flat[text_key][1], list):
            raise wrong_type(f"“{columns.text}”", "a string", text)
        for key in label_keys:
            if key in flat and isinstance(flat[key][1], list):
                to_labels(flat[key][1], flat[key][0])
        row = [_cell(flat[key][1]) if key in flat and key in taken else "" for key in keys]
        meta = (pair for key, pair in flat.items() if key not in taken)
        return place, row, {name.removeprefix("meta."): value for name, value in meta}

    def entries() -> Iterator[Entry]:
        for place, value in items:
            try:
                yield entry(place, value)
            except Refusal as refusal:
                raise located(refusal, place) from None

    return table.records(entries())


def _flattened(value: dict[str, Any], prefix: str = "") -> dict[str, tuple[str, Any]]:
    """Each column's name and value, by the key of its name."""
    flat: dict[str, tuple[str, Any]] = {}
    for key, inner in value.items():
        name = prefix + (clean_name(key) or "unnamed")
        if isinstance(inner, dict):
            flat |= _flattened(inner, name + ".")
            continue
        while (folded := name.casefold()) in flat:
            name += "_"
        flat[folded] = name, inner
    return flat


def _cell(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return json.dumps(value, ensure_ascii=False)
