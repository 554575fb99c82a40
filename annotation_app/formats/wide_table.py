"""The table that has a row for each unit and annotator, and a column for each label."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from annotation_app.formats.label_paths import split_path
from annotation_app.formats.notes import Notes
from annotation_app.formats.records import LayerRecord, Paths, Record, WriteOptions
from annotation_app.formats.row_layers import RowLayers, paths_of
from annotation_app.formats.schema import LayerSchema
from annotation_app.formats.tables import Cell, Table, as_json, extra_cells, labels_cell
from annotation_app.formats.unit_rows import PLACE_COLUMNS, unit_rows
from annotation_app.formats.variable_names import JOINT, VariableNames
from ml_service.answers import read_answer, read_check

FIXED_COLUMNS = (*PLACE_COLUMNS, "state", "labels")
EXACT_NAMES = "exact_names"
"""The layer and label of each column that a row speaks of, where its name does not spell them."""


class Meaning(NamedTuple):
    """A row of the legend."""

    column: str
    kind: str
    layer: str | None
    label: str | None
    """Or the key of the provenance or metadata."""


def table(records: Iterable[Record], options: WriteOptions) -> Table:
    answers, names = RowLayers(options.schema), VariableNames()
    layers = [_KINDS[layer.kind](layer) for layer in answers.layers]
    fixed = [names.new(name) for name in FIXED_COLUMNS]
    # Named first, so that `source` is the provenance whatever the labels are called.
    extra = [_extra(names, "provenance", key) for key in options.provenance_keys]
    names.new(EXACT_NAMES)
    columns = [list(layer.columns(names)) for layer in layers]
    legend = list(chain.from_iterable(columns))
    taken = {meaning.column for meaning in legend}
    inexact = [_inexact(one.layer, own, taken) for one, own in zip(layers, columns, strict=True)]
    if has_inexact := any(inexact):
        legend.append(Meaning(EXACT_NAMES, "names", None, None))
    legend += [*extra, *(_extra(names, "meta", key) for key in options.meta_keys)]

    def rows() -> Iterator[list[Cell]]:
        for row in unit_rows(records, options):
            cells: list[Cell] = [*row.place, row.state, labels_cell(row.unit)]
            told: list[str] = []
            for layer, entries, part in zip(layers, inexact, answers.parts(row), strict=True):
                own = layer.cells(part) if part else layer.blank
                cells += own
                if part:
                    _note_losses(part, row.id, options.notes)
                    told += _spoken_of(entries, own, part) if entries else ()
            if has_inexact:
                cells.append(f"{{{', '.join(told)}}}" if told else None)
            yield cells + extra_cells(row, options)

    header = [*fixed, *(meaning.column for meaning in legend)]
    return Table(header, rows(), Table(Meaning._fields, legend))


def spelled(column: str) -> str:
    """The path that a column's name suggests."""
    return column.replace(JOINT, "/").replace("_", " ")


def _inexact(layer: LayerSchema, meanings: list[Meaning], taken: set[str]) -> dict[int, str]:
    """Entries for `EXACT_NAMES`, by their column's place in the layer."""
    name, entries = None if layer.first else layer.name, {}
    for place, (column, kind, _, label) in enumerate(meanings):
        is_like_a_step = name and label and column.partition(JOINT)[0] in taken
        is_exact = spelled(column) == "/".join(filter(None, (name, label))) and not is_like_a_step
        if kind in ("labels", "scale") and not is_exact:
            entries[place] = f"{as_json(column)}: {as_json([name, label])}"
    return entries


def _spoken_of(entries: dict[int, str], cells: Sequence[Cell], part: LayerRecord) -> list[str]:
    """A complete answer names no label by a 0, and a check none by an empty cell."""
    silent = None if part.labels is None else 0
    spoken = [entry for place, entry in entries.items() if cells[place] != silent]
    # Any one entry tells a further layer's own name.
    return spoken or ([] if part.labels else [next(iter(entries.values()))])


def _extra(names: VariableNames, kind: str, key: str) -> Meaning:
    return Meaning(names.new(key if names.is_free(key) else f"{kind} {key}"), kind, None, key)


def _note_losses(part: LayerRecord, place: str, notes: Notes) -> None:
    if part.spans:
        notes.lose("positions of spans, which are only counted", place, len(part.spans))
    if ties := len(part.disputed) + len(part.disputed_spans):
        notes.lose("disputed labels and spans, whose cells are empty", place, ties)
    if part.kind == "scale" and part.rejected and not part.accepted:
        notes.lose("rejected points of a scale", place, len(part.rejected))


class _Labels:
    def __init__(self, layer: LayerSchema) -> None:
        self.layer = layer
        # A file may spell one label in several ways.
        self.paths = {split_path(path): path for path in paths_of(layer)}
        self._places = {names: place for place, names in enumerate(self.paths)}
        self._parents = {
            place: self._places[move, None] if step else None
            for (move, step), place in self._places.items()
        }
        self.blank: Sequence[Cell] = (None,) * len(self.paths)

    def columns(self, names: VariableNames) -> Iterator[Meaning]:
        layer = self.layer
        start = () if layer.first else (layer.name,)
        ending = "_count" if layer.kind == "spans" else ""
        for parts, path in self.paths.items():
            column = names.new(*start, *filter(None, parts), ending=ending)
            yield Meaning(column, layer.kind, layer.name, path)

    def cells(self, part: LayerRecord) -> Sequence[Cell]:
        places = self.places
        if part.labels is None:
            verdict = read_check(places(part.accepted), places(part.rejected), self._parents)
        else:
            verdict = read_answer(places(part.labels), places(part.not_asked), self._parents)
        tied = {*self.with_moves(places(part.disputed))} - verdict.yes if part.disputed else ()
        return self.filled(dict.fromkeys(verdict.yes, 1), (*verdict.unknown, *tied))

    def with_moves(self, places: list[int]) -> list[int]:
        return places + [move for place in places if (move := self._parents[place]) is not None]

    def places(self, paths: Paths) -> list[int]:
        found = (self._places.get(split_path(path)) for path in paths)
        return [place for place in found if place is not None]

    def filled(self, numbers: dict[int, int], unknown: Iterable[int]) -> list[Cell]:
        cells: list[Cell] = [0] * len(self.paths)
        for place, number in numbers.items():
            cells[place] = number
        for place in unknown:
            cells[place] = None
        return cells


class _Spans(_Labels):
    def cells(self, part: LayerRecord) -> Sequence[Cell]:
        """A move counts the spans of its steps too."""
        marked, tied = (
            self.with_moves(self.places(tuple(span.label for span in spans)))
            for spans in (part.spans, part.disputed_spans)
        )
        unknown = {*self.places(part.not_asked)}.difference(marked)
        return self.filled(Counter(marked), (*unknown, *tied))


class _Scale(_Labels):
    def __init__(self, layer: LayerSchema) -> None:
        super().__init__(layer)
        self.blank = None, None

    def columns(self, names: VariableNames) -> Iterator[Meaning]:
        name = self.layer.name
        yield Meaning(names.new(name), "scale", name, None)
        yield Meaning(names.new(name, ending="_rank"), "rank", name, None)

    def cells(self, part: LayerRecord) -> Sequence[Cell]:
        points = part.affirmed()
        return (points[0], self.places(points)[0] + 1) if len(points) == 1 else self.blank


_KINDS = {"labels": _Labels, "spans": _Spans, "scale": _Scale}
