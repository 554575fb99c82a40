"""A table's rows as records, whatever kind of file the rows came from."""

from collections.abc import Iterable, Iterator
from typing import Any

from annotation_app.errors import Refusal
from annotation_app.formats import cells
from annotation_app.formats.exported_rows import ExportedRows, machine_source
from annotation_app.formats.joined_rows import joined_by_id
from annotation_app.formats.label_paths import name_key
from annotation_app.formats.limits import checked_name, checked_text
from annotation_app.formats.mark_columns import Marks, says_no
from annotation_app.formats.reading import located, with_sample
from annotation_app.formats.records import Columns, Paths, ReadOptions, Record, UnitRecord
from annotation_app.formats.splitting import whole_unit
from annotation_app.formats.table_columns import Header, Row, is_export

Entry = tuple[str, Row, dict[str, Any] | None]
"""A row's place, its cells, and its metadata where that is not in the cells."""
_ROWS_FOR_NOES = 5000
NUMBERED = (
    "answers whose label is a number, because the file has no names for its labels "
    "(you can rename them after the import)"
)


def table_records(
    name: str,
    rows: Iterable[tuple[int, Row]],
    header: Header,
    columns: Columns,
    options: ReadOptions | None = None,
    *,
    defused: bool = True,
) -> Iterator[Record]:
    """`rows` are those below the header, each with its number in the file."""
    entries = ((f"{name}, row {n}", row, None) for n, row in rows if any(map(str.strip, row)))
    return Table(header, columns, options or ReadOptions(), defused=defused).records(entries)


class Table:
    def __init__(
        self, header: Header, columns: Columns, options: ReadOptions, *, defused: bool = False
    ) -> None:
        """`defused`: if it is an export, a cell that looks like a formula has an apostrophe."""
        self.known_labels, self.notes = options.known_labels, options.notes
        self.width = len(header)
        self.text = header.index(columns.text)
        self.id, self.annotator, self.labels, self.steps = (
            header.index(name) if name else None for name in columns.single()[1:]
        )
        self.export = ExportedRows(header) if is_export(header) else None
        self.defused = defused and self.export is not None
        keys = list(map(name_key, header))
        self.state = keys.index("state") if "state" in keys else None
        """What is left of an export still tells a model's labels from people's."""
        self.mark_names = columns.marks
        self.mark_places = list(map(header.index, columns.marks))
        self.marks: Marks | None = None
        self.taken = set(map(header.index, columns.named()))
        """The columns that are not metadata."""
        if self.export:
            self.taken.update(self.export.places)
        self.meta = [
            (index, cells.restored(name) if self.defused else name)
            for index, name in enumerate(header)
            if index not in self.taken
        ]
        self.label_cells: dict[str, str] = {}
        """Where each distinct label cell was first seen."""
        self.is_numbered = self.labels is not None and name_key(header[self.labels]) == "label"
        """Until a name shows otherwise, it may be a data set whose label names were left behind."""

    def records(self, entries: Iterator[Entry]) -> Iterator[Record]:
        records = self._row_records(entries)
        return joined_by_id(records) if self.id is not None and not self.export else records

    def _row_records(self, entries: Iterator[Entry]) -> Iterator[Record]:
        if self.mark_places:
            first, entries = with_sample(entries, _ROWS_FOR_NOES)
            marks = (row[at] for _, row, _ in first for at in self.mark_places if at < len(row))
            self.marks = Marks(self.mark_names, has_noes=any(map(says_no, marks)))
        for place, row, meta in entries:
            try:
                record = self.record(row, place)
            except Refusal as refusal:
                raise located(refusal, place) from None
            if meta is not None:
                record.meta = meta
            yield record
        check_commas(self.label_cells, self.known_labels)

    def record(self, row: Row, place: str) -> Record:
        if len(row) != self.width:
            row = fitted(row, self.width)
        if self.defused:
            row = [cells.restored(cell) if "'" in cell else cell for cell in row]
        text = checked_text(row[self.text])
        record = Record(text, place=place)
        if self.id is not None:
            record.id = checked_name(row[self.id].strip(), "id") or None
        if self.annotator is not None:
            record.annotator = checked_name(row[self.annotator].strip(), "annotator") or None
        if self.meta:
            record.meta = {name: cell for index, name in self.meta if (cell := row[index].strip())}
        if self.export:
            record.origin = self.export.origin(row)
        if not text or text.isspace():
            record.units = []
        elif self.export:
            self.export.add_answer(record, row, self._labels(row, place))
        elif self.labels is not None or self.marks:
            unit = whole_unit(record, self._labels(row, place))
            if self.marks:
                self._add_marks(unit, self.marks, row, place)
            if self.state is not None and (source := machine_source(row[self.state])):
                unit.provenance["source"] = source
            record.units = [unit]
        return record

    def _labels(self, row: Row, place: str) -> Paths | None:
        if self.labels is None:
            return None
        cell = cells.with_known_labels_apart(row[self.labels], self.known_labels)
        steps = None if self.steps is None else row[self.steps]
        if self.is_numbered and cell.strip():
            self.is_numbered = cell.strip().removeprefix("-").isdigit()
            if self.is_numbered and name_key(cell) not in self.known_labels:
                self.notes.remark(NUMBERED, place)
        if not self.export:
            self.label_cells.setdefault(cell, place)
        return cells.read_labels(
            cell, steps and cells.with_known_labels_apart(steps, self.known_labels)
        )

    def _add_marks(self, unit: UnitRecord, marks: Marks, row: Row, place: str) -> None:
        labels, unit.not_asked = marks.read(tuple(row[index] for index in self.mark_places))
        if labels is not None:
            unit.labels = tuple(dict.fromkeys((unit.labels or ()) + labels))
        elif unit.labels is None:
            self.notes.remark("rows without any mark, which stay unanswered", place)


def fitted(row: Row, width: int) -> Row:
    if any(map(str.strip, row[width:])):
        raise Refusal(
            f"the row has {len(row)} cells, but the header has {width}. Put double quotes "
            "around a cell that contains the separator, or name the extra column."
        )
    return row[:width] + [""] * (width - len(row))


def check_commas(label_cells: dict[str, str], known: frozenset[str]) -> None:
    """A comma belongs to a name, so refuse a table that seems to use it between names."""
    names = {name_key(name) for cell in label_cells for name in cells.read_labels(cell) or ()}
    for cell, place in label_cells.items():
        if "," not in cell or cells.is_list(cell):
            continue
        for label in cells.read_labels(cell) or ():
            parts = [] if name_key(label) in known else list(map(name_key, label.split(",")))
            if len(parts) > 1 and (names.issuperset(parts) or all("/" in part for part in parts)):
                raise Refusal(
                    f"{place}: “{label}” could be one label or {len(parts)}. Put “;” between "
                    f'labels, or write ["{label}"] for a single label with a comma.'
                )
