"""Units with the answers that a reader may see, for a list or for a document's margin."""

import json
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from django.db.models import F
from django.db.models.functions import Substr

from annotation_app.database import chunks
from annotation_app.index import Mask
from annotation_app.models import Annotation, Purpose, Unit
from annotation_app.queries.assignments import for_client
from annotation_app.queries.browsing import CorpusView, Filter
from annotation_app.queries.guesses import UNTESTED
from ml_service.data import Indices

EXCERPT_CHARS = 500
MOST_FIELDS, MOST_VALUES = 50, 100

Row = dict[str, Any]


def with_answers(view: CorpusView, rows: Indices, annotations: Mask | None = None) -> list[Row]:
    """With all that the reader may see, or else with those `annotations`."""
    units, index = view.index.units, view.index
    states = np.array([holds[rows] for holds in view.states.values()]).argmax(axis=0)
    names = list(view.states)
    found: dict[int, Row] = {
        unit: {"id": unit, "start": start, "end": end, "state": names[state], "answers": []}
        for unit, start, end, state in np.array(
            [units.ids[rows], units.starts[rows], units.ends[rows], states]
        ).T.tolist()
    }
    for unit, row in zip(found, rows.tolist(), strict=True):
        decision = index.resolutions.by_unit.get(unit)
        found[unit]["resolution"] = (
            for_client(json.loads(decision.content.text), view.codebook)
            if decision and view.shows_others and not view.withheld[row]
            else None
        )
    shown = view.visible if annotations is None else annotations
    shown = shown & index.of_units(units.among(units.ids[rows]))
    reader = view.visit.annotator
    for ids in chunks(index.answers["id"][shown].tolist(), 900):
        for answer in (
            Annotation.objects.filter(id__in=ids)
            .order_by("id")
            .values(
                *("id", "assignment", "revision", "answer", "via"),
                *("skipped", "skip_reason", "flagged", "comment"),
                unit=F("assignment__unit"),
                purpose=F("assignment__purpose"),
                annotator=F("assignment__annotator"),
                name=F("assignment__annotator__name"),
            )
        ):
            found[answer["unit"]]["answers"].append(
                answer
                | {
                    "answer": for_client(answer["answer"], view.codebook),
                    "own": reader is not None and answer["annotator"] == reader.id,
                    "partial": answer["purpose"] == Purpose.CHECK,
                }
            )
    return list(found.values())


def listed(view: CorpusView, rows: Indices, wanted: Filter) -> list[Row]:
    """With an excerpt of each unit's text, the model's best guess, and its auto-code."""
    stored = Unit.objects.filter(id__in=view.index.units.ids[rows].tolist()).values_list(
        "id",
        "document",
        "document__name",
        Substr("document__text", F("start") + 1, F("end") - F("start")),
    )
    texts = {unit: rest for unit, *rest in stored}
    labels, percents = (column[rows].tolist() for column in view.best_guesses(wanted.suggested))
    page = view.index.units.among(view.index.units.ids[rows])
    codes = view.auto_codes.on(page & view.with_auto_codes)
    found = []
    for row, label, percent in zip(with_answers(view, rows), labels, percents, strict=True):
        if row["id"] in texts:
            document, name, text = texts[row["id"]]
            first = _excerpt_start(text, wanted.terms)
            guess = {"label": label, "score": None if percent == UNTESTED else percent / 100}
            found.append(
                row
                | {"document": name, "document_id": document, "guess": guess if label else None}
                | {"auto_code": codes.get(row["id"])}
                | {"excerpt": text[first:][:EXCERPT_CHARS], "excerpt_start": row["start"] + first}
            )
    return found


def _excerpt_start(text: str, terms: Sequence[str]) -> int:
    match = terms and re.search("|".join(map(re.escape, terms)), text, re.IGNORECASE)
    if not match or match.end() <= EXCERPT_CHARS:
        return 0
    return max(min(match.start() - EXCERPT_CHARS // 4, len(text) - EXCERPT_CHARS), 0)


def metadata_fields(view: CorpusView) -> list[Row]:
    """The commonest values of each field, with how many documents have them."""
    units = view.index.units
    shown = np.zeros(len(units.document_ids), dtype=np.bool_)
    shown[units.document_rows[view.with_metadata]] = True
    fields = []
    for name, values in list(units.metadata.items())[:MOST_FIELDS]:
        commonest = sorted(values, key=lambda value: -len(values[value]))[:MOST_VALUES]
        counts = {value: int(shown[values[value]].sum()) for value in commonest}
        if listed := [{"value": v, "documents": counts[v]} for v in sorted(counts) if counts[v]]:
            fields.append({"name": name, "values": listed, "more": len(values) > MOST_VALUES})
    return fields
