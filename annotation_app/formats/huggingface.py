"""A folder that Hugging Face `datasets` loads: JSON Lines split by document, and a dataset card."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from tempfile import TemporaryFile
from typing import IO, Any

import msgspec

from annotation_app.formats.exchange_writer import json_line
from annotation_app.formats.huggingface_columns import LayerColumn, feature
from annotation_app.formats.records import MACHINE_SOURCES, Record, WriteOptions
from annotation_app.formats.row_layers import RowLayers
from annotation_app.formats.unit_rows import PLACE_COLUMNS, UnitRow, unit_rows
from annotation_app.formats.variable_names import VariableNames
from annotation_app.formats.zipping import zipped

SPLITS = ("train", "validation", "test")
_LAST_COLUMNS = ("state", "source", "unsettled", "provenance", "meta")
_PIECE_BYTES = 65_536
_CARD = """
# A dataset exported from Movestep

Load this folder with `datasets.load_dataset(FOLDER)`. A row is one unit of a document.

- Documents go to train, validation and test by their id, about 80, 10 and 10 in a hundred.
- Where `source` is `auto` or `model`, a model gave the labels. Such rows are only in train.
- A layer's column is null where it was not asked, or where there is only a tie.
- `start` and `end` place the unit in its document. A span's offsets count from the start of the
  row's `text`. All are Unicode code points, end exclusive.
- `unsettled`, `provenance` and `meta` are JSON objects as text. `unsettled` lists, by column, the
  labels that are disputed or were not asked: do not take those for absent.
"""


def split_of(document: str) -> str:
    tenth = int.from_bytes(hashlib.sha256(document.encode()).digest()[:8]) % 10
    return SPLITS[max(tenth - 7, 0)]


class _Split:
    """`datasets` takes a bare file's types from its start, so the first row that fills each column
    goes to the top."""

    def __init__(self, rest: IO[bytes]) -> None:
        self.rows, self.filled = 0, set[str]()
        self._top: list[bytes] = []
        self._rest = rest

    def add(self, line: bytes, filled: set[str]) -> None:
        self.rows += 1
        if filled <= self.filled:
            self._rest.write(line)
        else:
            self._top.append(line)
            self.filled |= filled

    def pieces(self) -> Iterator[bytes]:
        yield from self._top
        self._rest.seek(0)
        yield from iter(lambda: self._rest.read(_PIECE_BYTES), b"")


def write(records: Iterable[Record], options: WriteOptions) -> Iterator[bytes]:
    answers, names, notes = RowLayers(options.schema), VariableNames(), options.notes
    for name in (*PLACE_COLUMNS, *_LAST_COLUMNS):
        names.new(name)
    columns = [LayerColumn(layer, names, notes) for layer in answers.layers]
    with ExitStack() as stack:
        splits = {name: _Split(stack.enter_context(TemporaryFile())) for name in SPLITS}
        for row in unit_rows(records, options):
            split = split_of(row.document)
            if not row.unit.complete:
                notes.lose("units without a complete answer", row.id)
            elif split != "train" and row.unit.provenance.get("source") in MACHINE_SOURCES:
                notes.lose("auto-coded units in the documents of validation and test", row.id)
            elif line := _line(row, answers, columns):
                filled = {column.name for column in columns if line[column.name]}
                splits[split].add(json_line(line).encode(), filled)
            else:
                notes.lose("units on which nothing is settled", row.id)
        used = {name: split for name, split in splits.items() if split.rows}
        if not used:
            notes.remark("datasets without any row, which cannot be loaded")
        elsewhere = splits["validation"].filled | splits["test"].filled
        for name in sorted(elsewhere - splits["train"].filled):
            notes.remark("columns that are empty in train, so load the whole folder", name)
        files = [(f"{name}.jsonl", split.pieces()) for name, split in used.items()]
        yield from zipped([("README.md", [_card(columns, used).encode()]), *files], huge=True)


def _line(row: UnitRow, answers: RowLayers, columns: list[LayerColumn]) -> dict[str, Any] | None:
    values, unsettled = {}, {}
    for column, part in zip(columns, answers.parts(row), strict=True):
        values[column.name] = value = column.value(part, row)
        if part and value is not None and (part.disputed or part.not_asked or part.disputed_spans):
            tied = (span.label for span in part.disputed_spans)
            unsettled[column.name] = list(dict.fromkeys((*part.disputed, *tied, *part.not_asked)))
    if all(value is None for value in values.values()):
        return None
    provenance = dict(row.unit.provenance)
    source = str(provenance.pop("source", ""))
    # As text, since a column has one type, and these differ from row to row.
    objects = (
        msgspec.json.encode(one).decode() for one in (unsettled, provenance, row.record.meta)
    )
    last = zip(_LAST_COLUMNS, (row.state, source, *objects), strict=True)
    return dict(zip(PLACE_COLUMNS, row.place, strict=True)) | values | dict(last)


def _card(columns: list[LayerColumn], splits: Iterable[str]) -> str:
    import yaml

    features = [
        *(feature(n, "int64" if n in ("start", "end") else "string") for n in PLACE_COLUMNS),
        *(column.feature() for column in columns),
        *map(feature, _LAST_COLUMNS),
    ]
    files = [{"split": name, "path": f"{name}.jsonl"} for name in splits]
    head = {
        "configs": [{"config_name": "default", "data_files": files}],
        "dataset_info": {"features": features},
    }
    return f"---\n{yaml.safe_dump(head, sort_keys=False)}---\n{_CARD}"
