"""A codebook as a spreadsheet, with a row for each label."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from annotation_app.errors import Refusal
from annotation_app.formats import xlsx_writer
from annotation_app.formats.cells import defused, restored
from annotation_app.formats.label_paths import clean_name, join_path, name_key, split_path
from annotation_app.formats.limits import checked_label, checked_layer
from annotation_app.formats.notes import Notes
from annotation_app.formats.outline import Entry, are_paths, headed_columns, read_outline
from annotation_app.formats.reading import located
from annotation_app.formats.records import WriteOptions
from annotation_app.formats.refi_codes import nested_path
from annotation_app.formats.schema import LabelSchema, LayerSchema, Schema
from annotation_app.formats.sheets import Rows, read_sheets
from annotation_app.formats.table_columns import Row
from annotation_app.formats.tables import Table

_HEADER = ["layer", "kind", "move", "step", "definition", "examples", "edge cases", "shortcut"]
_FURTHER = {
    "examples": re.compile(r"(?!counter|negative|non)(?:\w+ )?examples?(?: \w+)?|example\(s\)"),
    "edge_cases": re.compile(
        r"(?:edge|borderline|boundary) ?cases?|exclusions?(?: criteria)?|when not to use"
        r"|(?:counter|negative|non)[- ]?examples?"
    ),
    "shortcut": re.compile(r"(?:keyboard )?short ?cuts?(?: keys?)?|hot ?keys?"),
    "layer": re.compile("layers?(?: name)?"),
    "kind": re.compile("(?:layer )?kind|layer type"),
    "parent": re.compile(r"parent(?: \w+)?"),
}
_KINDS = {"": "", "label": "labels", "span": "spans", "scale": "scale"}
_SEVERAL = " (several)"
_ROWS_ABOVE_HEADER = 20

Columns = dict[str, list[int]]


def read(name: str, content: bytes, notes: Notes) -> Schema:
    sheets = {title: rows for title, rows in read_sheets(name, content).items() if rows}
    if not sheets:
        raise Refusal(f"{name}: the file is empty.")
    headers = {title: _header(rows) for title, rows in sheets.items()}
    chosen = max(sheets, key=lambda title: headers[title][0])
    for title in sheets:
        notes.lose("other sheets", title, int(title != chosen))
    rows, (known, index, columns) = sheets[chosen], headers[chosen]
    if not known:
        notes.remark(
            "rows that were read as a pasted list, since no header was found", count=len(rows)
        )
        return _without_header(name, rows)
    header = rows[index][1]
    notes.lose("rows above the header", count=index)
    body = [(number, row) for number, row in rows[index + 1 :] if row != header]
    used = {place for places in columns.values() for place in places}
    for place in sorted(
        {place for _, row in body for place, cell in enumerate(row) if cell.strip()} - used
    ):
        notes.lose("columns", "".join(header[place : place + 1]).strip() or f"column {place + 1}")
    return _layers(name, body, columns, notes)


def _header(rows: Rows) -> tuple[int, int, Columns]:
    """How many columns are recognised in the best header, its index, and their places."""
    best: tuple[int, int, Columns] = (0, 0, {})
    for index, (_, row) in enumerate(islice(rows, _ROWS_ABOVE_HEADER)):
        keys = [name_key(cell.replace("_", " ")).rstrip(":") for cell in row]
        columns = {
            role: [place for place, key in enumerate(keys) if heading.fullmatch(key)]
            for role, heading in _FURTHER.items()
        }
        moves, steps, definitions = headed_columns(keys)
        columns |= {"move": moves[:1], "step": steps[:1], "definition": definitions}
        if steps and len(definitions) > 1:
            columns |= {"of_move": definitions[:1], "definition": definitions[1:]}
        known = sum(map(bool, columns.values()))
        # Further down, a lone "Theme" is a label.
        if moves and known > best[0] and (known > 1 or not index):
            best = known, index, columns
    return best


def _without_header(name: str, rows: Rows) -> Schema:
    pasted = io.StringIO()
    csv.writer(pasted, delimiter="\t").writerows(row for _, row in rows)
    try:
        labels = [
            LabelSchema(checked_label(join_path(move, step)), definition)
            for move, step, definition in read_outline(pasted.getvalue())
        ]
    except Refusal as refusal:
        raise located(refusal, name) from None
    return (LayerSchema("", "", tuple(labels), first=True),)


def _layers(name: str, body: Rows, columns: Columns, notes: Notes) -> Schema:
    rows = [(number, _cells(row, columns)) for number, row in body]
    parents = {name_key(c["move"]): c["parent"] for _, c in rows if c["parent"] and c["move"]}
    flat = not (columns["step"] or columns["parent"])
    has_paths = flat and are_paths([Entry(cells["move"], None, "") for _, cells in rows])
    layers: dict[str, LayerSchema] = {}
    labels: dict[str, list[LabelSchema]] = {}
    layer = move = ""
    for number, cells in rows:
        try:
            if cells["layer"] and name_key(cells["layer"]) != name_key(layer):
                layer, move = checked_layer(cells["layer"]), ""
            known = layers.get(name_key(layer), LayerSchema(layer, "", (), first=not layer))
            layers[name_key(layer)] = _of_kind(known, cells["kind"])
            if not (cells["move"] or cells["step"]):
                notes.lose("rows without a label", f"row {number}")
                continue
            move = cells["move"] or move
            if not move:
                raise Refusal(f"the step “{cells['step']}” has no move beside it or above it.")
            names = [*_ancestors(cells["parent"], parents), move, cells["step"]]
            path = nested_path(list(filter(None, split_path(move) if has_paths else names)), notes)
        except Refusal as refusal:
            raise located(refusal, f"{name}, row {number}") from None
        own = [cells[note] for note in ("definition", "examples", "edge_cases")]
        labels.setdefault(name_key(layer), []).extend(
            [
                LabelSchema(join_path(split_path(path)[0]), cells["of_move"]),
                LabelSchema(path, own[0], own[1], own[2], cells["shortcut"]),
            ]
        )
    return tuple(replace(layers[key], labels=tuple(listed)) for key, listed in labels.items())


def _cells(row: Row, columns: Columns) -> dict[str, str]:
    """Columns with one purpose, such as “Example 1” and “Example 2”, give a line each."""
    cells = {"of_move": ""}
    for role, places in columns.items():
        found = (restored(row[place]).strip() for place in places if place < len(row))
        cells[role] = "\n".join(filter(None, found)).replace("\r\n", "\n")
    return cells


def _ancestors(parent: str, parents: dict[str, str]) -> list[str]:
    line: list[str] = []
    while parent:
        if parent in line:
            raise Refusal(f"“{parent}” is among its own parents.")
        line.insert(0, parent)
        parent = parents.get(name_key(parent), "")
    return line


def _of_kind(layer: LayerSchema, cell: str) -> LayerSchema:
    kind = _KINDS.get(name_key(cell).removesuffix(_SEVERAL).removesuffix("s"))
    if kind is None:
        raise Refusal(f"the kind is “{clean_name(cell)[:40]}”. Write labels, spans or scale.")
    if kind and layer.kind not in ("", kind):
        raise Refusal(f"the kind is {kind} here, but {layer.kind} above. Name another layer.")
    multiple = layer.multiple or name_key(cell).endswith(_SEVERAL)
    return replace(layer, kind=kind or layer.kind, multiple=multiple)


def _rows(schema: Schema, notes: Notes) -> Iterator[Row]:
    filled = [layer for layer in schema if layer.labels]
    alone = all(layer.first and layer.kind == "labels" for layer in filled)
    if alone:
        notes.lose(
            "settings that allow several labels per unit", count=sum(one.multiple for one in filled)
        )
    yield _HEADER[2 * alone :]
    for layer in filled:
        for label in layer.labels:
            move, step = split_path(label.path)
            names = [layer.name, layer.kind + _SEVERAL * layer.multiple, move, step or ""]
            yield [
                *names[2 * alone :],
                label.definition,
                label.examples,
                label.edge_cases,
                label.shortcut,
            ]


def write_csv(schema: Schema, notes: Notes) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(defused, row) for row in _rows(schema, notes))
    # Without the byte order mark, Excel reads UTF-8 as the local code page.
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(schema: Schema, notes: Notes) -> bytes:
    header, *body = _rows(schema, notes)
    # A text cell is never run, but the reader takes off an apostrophe as it does for CSV.
    rows = [[defused(cell) if cell.startswith("'") else cell for cell in row] for row in body]
    return b"".join(
        xlsx_writer.chunks(lambda *_: Table(header, rows), (), WriteOptions(notes=notes))
    )
