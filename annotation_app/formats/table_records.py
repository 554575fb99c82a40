"""A table's rows as records, whatever kind of file the rows came from."""

from collections.abc import Iterable, Iterator
from dataclasses import astuple

from annotation_app.errors import Refusal
from annotation_app.formats import cells
from annotation_app.formats.exported_rows import ExportedRows
from annotation_app.formats.joined_rows import joined_by_id
from annotation_app.formats.label_paths import name_key
from annotation_app.formats.limits import checked_name, checked_text
from annotation_app.formats.reading import located
from annotation_app.formats.records import Columns, Record
from annotation_app.formats.splitting import whole_unit
from annotation_app.formats.table_columns import Header, Row, is_export


def table_records(
    name: str,
    rows: Iterable[tuple[int, Row]],
    header: Header,
    columns: Columns,
    known_labels: frozenset[str] = frozenset(),
) -> Iterator[Record]:
    """`rows` are those below the header, each with its number in the file."""
    table = _Table(header, columns, known_labels)
    records = _row_records(name, rows, table)
    return joined_by_id(records) if columns.id and not table.export else records


def _row_records(name: str, rows: Iterable[tuple[int, Row]], table: "_Table") -> Iterator[Record]:
    for number, row in rows:
        if not any(map(str.strip, row)):
            continue
        place = f"{name}, row {number}"
        try:
            record = table.record(row, place)
        except Refusal as refusal:
            raise located(refusal, place) from None
        yield record
    check_commas(table.label_cells, table.known_labels)


class _Table:
    def __init__(self, header: Header, columns: Columns, known_labels: frozenset[str]) -> None:
        self.known_labels = known_labels
        self.width = len(header)
        self.text = header.index(columns.text)
        self.id, self.annotator, self.labels, self.steps = (
            header.index(name) if name else None for name in astuple(columns)[1:]
        )
        self.export = ExportedRows(header) if is_export(header) else None
        used = {self.text, self.id, self.annotator, self.labels, self.steps}
        if self.export:
            used.update(self.export.places)
        self.meta = [
            (index, cells.restored(name) if self.export else name)
            for index, name in enumerate(header)
            if index not in used
        ]
        self.label_cells: dict[str, str] = {}
        """Where each distinct label cell was first seen."""

    def record(self, row: Row, place: str) -> Record:
        if len(row) != self.width:
            row = self._fitted(row)
        if self.export:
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
        elif self.labels is not None:
            cell = cells.with_known_labels_apart(row[self.labels], self.known_labels)
            steps = None if self.steps is None else row[self.steps]
            labels = cells.read_labels(
                cell, steps and cells.with_known_labels_apart(steps, self.known_labels)
            )
            if self.export:
                self.export.add_answer(record, row, labels)
            else:
                self.label_cells.setdefault(cell, place)
                record.units = [whole_unit(record, labels)]
        return record

    def _fitted(self, row: Row) -> Row:
        if any(map(str.strip, row[self.width :])):
            raise Refusal(
                f"the row has {len(row)} cells, but the header has {self.width}. Put double quotes "
                "around a cell that contains the separator, or name the extra column."
            )
        return row + [""] * (self.width - len(row))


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
