"""Reads back a wide export, which has a column for each label."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from annotation_app.errors import Refusal
from annotation_app.formats.cells import NO_LABEL, read_labels
from annotation_app.formats.label_paths import join_path, name_key, split_path
from annotation_app.formats.mark_columns import Marks, is_mark, says_no, says_yes
from annotation_app.formats.notes import Notes
from annotation_app.formats.reading import located, with_sample
from annotation_app.formats.records import Paths, ReadOptions
from annotation_app.formats.relaid_rows import Named, list_cell
from annotation_app.formats.variable_names import JOINT, VariableNames
from annotation_app.formats.wide_table import EXACT_NAMES, FIXED_COLUMNS, Meaning, spelled

NEEDED = ("labels",)
_SAMPLE_ROWS = 5000
_PROVENANCE = ("source", "via")


def by_unit(rows: Iterator[Named], legend: list[Meaning], options: ReadOptions) -> Iterator[Named]:
    """A CSV file has no legend, so its columns' meanings are worked out from their names."""
    first, rows = with_sample(rows, _SAMPLE_ROWS)
    if not first:
        yield from rows
        return
    sample = [row for _, row in first]
    legend = [each for each in legend if each.column in sample[0]]
    columns = _Columns(legend or _guessed(sample, options), sample, options.notes)
    # Names first, so that a row which was filled in by hand has those that later rows tell.
    for place, row in () if legend else first:
        columns.learn_names(row, place)
    for place, row in rows:
        if not legend:
            columns.learn_names(row, place)
        try:
            yield place, columns.unit(row, place)
        except Refusal as refusal:
            raise located(refusal, place) from None


def _told(cell: str, row: dict[str, str], place: str) -> list[Meaning]:
    try:
        told = [
            Meaning(column, "labels" if label else "scale", layer, label)
            for column, (layer, label) in json.loads(cell).items()
        ]
        if all(map(_has_names, told)):
            return [m for m in told if m.column in row and m.column not in FIXED_COLUMNS]
    except (ValueError, TypeError, AttributeError, RecursionError):
        pass
    raise Refusal(
        f"{place}: the “{EXACT_NAMES}” cell is not as it was exported. Restore it, or empty it."
    )


def _has_names(told: Meaning) -> bool:
    return isinstance(told.layer, str | None) and isinstance(told.label or told.layer, str)


class _Layer:
    def __init__(self, meanings: Sequence[Meaning]) -> None:
        self._columns = [meaning.column for meaning in meanings]
        self._paths = [meaning.label or "" for meaning in meanings]
        self._marks = Marks(self._paths, has_noes=True)

    def said(self, row: dict[str, str], *, is_partial: bool) -> dict[str, Paths]:
        marks = tuple(row[column] for column in self._columns)
        labels, not_asked = self._marks.read(marks)
        if labels is None:
            return {}
        if is_partial:
            noes = [path for path, mark in zip(self._paths, marks, strict=True) if says_no(mark)]
            rejected = (path for path in noes if _move_of(path) not in noes)
            return {"accepted": labels, "rejected": tuple(rejected)}
        # A move that is given alone says as much about its steps.
        unknown = (path for path in not_asked if _move_of(path) not in labels)
        return {"labels": labels, "not_asked": tuple(unknown)}


def _move_of(path: str) -> str | None:
    move, step = split_path(path)
    return join_path(move) if step else None


class _Columns:
    def __init__(self, legend: list[Meaning], sample: list[dict[str, str]], notes: Notes) -> None:
        self._notes = notes
        self._names = {m.column: m.label for m in legend if m.kind == "meta" and m.label}
        self._names = {old: new for old, new in self._names.items() if new not in sample[0]}
        self._points: dict[str, dict[str, float]] = defaultdict(dict)
        self._told: dict[str, Meaning] = {}
        self._cells_seen = {""}
        self._arrange(legend)

    def learn_names(self, row: dict[str, str], place: str) -> None:
        if (cell := row.get(EXACT_NAMES, "").strip()) in self._cells_seen:
            return
        if len(self._cells_seen) < _SAMPLE_ROWS:
            self._cells_seen.add(cell)
        if new := {m.column: m for m in _told(cell, row, place) if m.column not in self._told}:
            self._told |= new
            old = {m.column: m for m in self._legend}
            layers = {m.layer: new[c].layer for c, m in old.items() if c in new and m.layer}
            for column, meaning in old.items():
                if meaning.layer and meaning.layer in layers:
                    old[column] = meaning._replace(layer=layers[meaning.layer])
            self._arrange(list((old | self._told).values()))

    def _arrange(self, legend: list[Meaning]) -> None:
        self._legend = legend
        self._used = {each.column for each in legend if each.kind not in ("meta", "provenance")}
        self._used.add(EXACT_NAMES)
        self._counts = [each.column for each in legend if each.kind == "spans"]
        ranks = {each.layer: each.column for each in legend if each.kind == "rank"}
        self._scales = [(m, ranks.get(m.layer, "")) for m in legend if m.kind == "scale"]
        layers = defaultdict(list)
        for meaning in legend:
            if meaning.kind == "labels":
                layers[meaning.layer].append(meaning)
        self._layers = {
            None if _is_first(meanings) else name: _Layer(meanings)
            for name, meanings in layers.items()
        }

    def unit(self, row: dict[str, str], place: str) -> dict[str, str]:
        unit = {self._names.get(k, k): cell for k, cell in row.items() if k not in self._used}
        state = row["state"].strip().lower()
        is_partial = state == "partial"
        for name, layer in self._layers.items():
            # In a row that is answered only in further layers, the first may have checks.
            is_checked = name is None and state == "answered" and not row["labels"].strip()
            said = layer.said(row, is_partial=is_partial or is_checked)
            cells = {key: list_cell(paths) for key, paths in said.items()}
            if said.get("labels") == () and not (name is None and state == "disputed"):
                cells["labels"] = NO_LABEL
            if name is not None:
                unit |= {f"layers.{name}.{k}": c for k, c in ({"labels": ""} | cells).items()}
                continue
            if (listed := read_labels(row["labels"])) is not None:
                cells["labels"] = row["labels"]
                if "labels" in said and _keys(listed) != _keys(said["labels"]):
                    text = "rows where “labels” was taken, though their 0/1 columns differ"
                    self._notes.remark(text, place)
            unit |= cells
        for scale, rank in self._scales:
            point, points = row[scale.column].strip(), self._points[scale.column]
            if point and (number := row.get(rank, "").strip().removesuffix(".0")).isdecimal():
                points[point] = float(number)
            unit[f"layers.{scale.layer}.value"] = ""
            key = "accepted" if is_partial else "value"
            unit[f"layers.{scale.layer}.{key}"] = list_cell([point] if point else [])
            unit[f"layers.{scale.layer}.points"] = list_cell(sorted(points, key=points.__getitem__))
        if any(row[column].strip() not in ("", "0", "0.0") for column in self._counts):
            self._notes.lose("rows' spans, of which a wide table has only the count", place)
        return unit


def _is_first(meanings: list[Meaning]) -> bool:
    """The columns of a further layer begin with its name, so even a move's has two parts."""
    return any(JOINT not in meaning.column for meaning in meanings)


def _keys(paths: Iterable[str]) -> set[str]:
    """Without the moves that their steps imply."""
    return set(map(name_key, paths)) - {name_key(_move_of(path) or "") for path in paths}


def _guessed(sample: list[dict[str, str]], options: ReadOptions) -> list[Meaning]:
    names = [name for name in sample[0] if name not in (*FIXED_COLUMNS, EXACT_NAMES)]
    end = next((index for index, name in enumerate(names) if name in _PROVENANCE), len(names))
    paths = _paths_by_column(sample, options)
    legend = []
    for name in names[:end]:
        start, _, rest = name.partition(JOINT)
        column = {row[name] for row in sample}
        if f"{name}_rank" in names:
            legend.append(Meaning(name, "scale", spelled(name), None))
        elif name.endswith("_rank") and (scale := name.removesuffix("_rank")) in names:
            legend.append(Meaning(name, "rank", spelled(scale), None))
        elif name.endswith("_count") and name.casefold() not in paths and end < len(names):
            legend.append(Meaning(name, "spans", None, None))
        elif not all(map(is_mark, column)):
            break
        elif name.casefold() in paths:
            legend.append(Meaning(name, "labels", None, paths[name.casefold()]))
        elif rest and start not in names:
            legend.append(Meaning(name, "labels", spelled(start), spelled(rest)))
            text = "labels that are spelled as their column's name suggests"
            options.notes.remark(text, name, count=EXACT_NAMES not in sample[0])
        elif rest and start.casefold() in paths:
            legend.append(
                Meaning(name, "labels", None, f"{paths[start.casefold()]}/{spelled(rest)}")
            )
        elif not any(says_yes(row[name]) and row["labels"].strip() for row in sample):
            legend.append(Meaning(name, "labels", None, spelled(name)))
    return legend


def _paths_by_column(sample: list[dict[str, str]], options: ReadOptions) -> dict[str, str]:
    """For the labels whose exact names the project or the `labels` column tells."""
    cells = dict.fromkeys(row["labels"] for row in sample)
    listed = (path for cell in cells for path in read_labels(cell) or ())
    paths = {}
    for path in chain(sorted(options.known_labels), listed):
        for each in filter(None, (_move_of(path), path)):
            column = VariableNames().new(*filter(None, split_path(each)))
            paths[column.casefold()] = each
    return paths
