"""Reads back a long export, which has a row for each unit, annotator and label or span."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from annotation_app.errors import Refusal
from annotation_app.formats.cells import NO_LABEL
from annotation_app.formats.label_paths import name_key
from annotation_app.formats.layer_json import KEYS
from annotation_app.formats.long_table import LABEL_COLUMNS, SPAN_COLUMNS
from annotation_app.formats.relaid_rows import Named, list_cell
from annotation_app.formats.unit_rows import PLACE_COLUMNS

NEEDED = ("layer", "kind", "verdict", "label")
OWN = (*LABEL_COLUMNS, *SPAN_COLUMNS)
_FIRST_LAYERS = {("labels", "labels"), ("spans", "spans")}
"""By the name that a new project gives them, and their kind. Others are matched by name."""
_VERDICTS = ("given", "no_label", "accepted", "rejected", "disputed", "not_asked")
_unit_of = itemgetter(*PLACE_COLUMNS)

Said = dict[str, list[Named]]
"""One layer's rows by their verdict."""


def by_unit(rows: Iterable[Named]) -> Iterator[Named]:
    ranks: dict[str, dict[str, int]] = defaultdict(dict)
    for _, run in groupby(rows, key=lambda named: _unit_of(named[1])):
        layers: dict[tuple[str, str], Said] = defaultdict(lambda: defaultdict(list))
        for place, row in (unit_rows := list(run)):
            if verdict := _verdict(place, row):
                layer, kind = row["layer"].strip(), row["kind"].strip().lower()
                layers[layer, kind][verdict].append((place, row))
                if kind == "scale" and (rank := _whole(row.get("rank", ""))) is not None:
                    ranks[layer][row["label"]] = rank
        place, row = unit_rows[0]
        unit = {key: cell for key, cell in row.items() if key not in OWN}
        for (layer, kind), said in layers.items():
            answer = _spans(said) if kind == "spans" else _labels(said, KEYS[kind][0])
            if (name_key(layer), kind) in _FIRST_LAYERS:
                unit |= answer
                continue
            if kind == "scale":
                answer["points"] = list_cell(sorted(ranks[layer], key=ranks[layer].__getitem__))
            unit |= {f"layers.{layer}.{key}": cell for key, cell in answer.items()}
        firsts = [v for (n, kind), v in layers.items() if (name_key(n), kind) in _FIRST_LAYERS]
        unit["not_asked"] = list_cell(path for said in firsts for path in _paths(said, "not_asked"))
        if unit.get("spans") and not any(map(unit.get, ("labels", "accepted", "rejected"))):
            unit["labels"] = "" if unit.get("disputed") else NO_LABEL
        yield place, unit


def _verdict(place: str, row: dict[str, str]) -> str:
    verdict = row["verdict"].strip().lower()
    if not verdict and not row["label"].strip():
        return ""
    if verdict not in _VERDICTS or row["kind"].strip().lower() not in KEYS:
        raise Refusal(
            f"{place}: a row with a label needs a “verdict” ({', '.join(_VERDICTS)}) and a "
            f"“kind” ({', '.join(KEYS)}). Fill them in."
        )
    return verdict


def _whole(cell: str) -> int | None:
    digits = cell.strip().removesuffix(".0")
    return int(digits) if digits.isdecimal() and len(digits) < 10 else None


def _paths(said: Said, verdict: str) -> list[str]:
    return [row["label"] for _, row in said.get(verdict, ()) if row["label"].strip()]


def _labels(said: Said, key: str) -> dict[str, str]:
    answer = {verdict: list_cell(_paths(said, verdict)) for verdict in KEYS["labels"][1:]}
    return answer | {key: list_cell(_paths(said, "given")) or NO_LABEL * ("no_label" in said)}


def _spans(said: Said) -> dict[str, str]:
    spans = []
    for verdict in "given", "disputed":
        for place, row in said.get(verdict, ()):
            start, end = (_whole(row.get(key, "")) for key in SPAN_COLUMNS[:2])
            if start is None or end is None:
                raise Refusal(f"{place}: a span needs numbers in “span_start” and “span_end”.")
            span = {"start": start, "end": end, "text": row.get("span_text") or None}
            spans.append(span | {"label": row["label"], "disputed": verdict == "disputed"})
    cell = json.dumps(spans) if spans or "no_label" in said else ""
    return {"spans": cell, "not_asked": list_cell(_paths(said, "not_asked"))}
