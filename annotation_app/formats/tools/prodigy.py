"""Prodigy: one line for each decision, which is `accept`, `reject` or `ignore`."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from annotation_app.formats.json_items import Item
from annotation_app.formats.json_values import plain_value, to_labels, to_name, wrong_type
from annotation_app.formats.notes import Notes
from annotation_app.formats.offsets import Counting, Stated, fitted
from annotation_app.formats.records import ReadOptions, Record
from annotation_app.formats.tools.assembly import assembled, entries_of
from annotation_app.formats.tools.entries import (
    FREE_TEXT,
    ONLY,
    RELATIONS,
    Entry,
    Ids,
    Said,
    Sample,
    is_exchange,
    is_hand_made,
    objects_in,
    stated_spans,
    text_in,
    to_list,
    to_object,
)

NAME = "prodigy"

_ANSWERS = ("accept", "reject", "ignore")
_OWN_KEYS = ("_input_hash", "_task_hash", "_session_id", "_annotator_id", "_view_id")
_UNNAMED_SESSION = re.compile(r"(.*-)?\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d")
"""Each start of the server has its time for a name, whoever annotates."""


def recognises(sample: Sample) -> bool:
    if is_exchange(sample) or any("annotator" in line for line in sample):
        return False
    answered = [line for line in sample if line.get("answer") in _ANSWERS]
    if any(line.keys() & _OWN_KEYS for line in answered):
        return True
    if is_hand_made(sample) or any(line.keys() & {"id", "labels"} for line in sample):
        return False
    has_question = any(line.keys() & {"label", "spans", "options"} for line in sample)
    return has_question and len(answered) == len(sample)


def records(items: Iterator[Item], sample: Sample, options: ReadOptions) -> Iterator[Record]:
    return assembled(entries_of(items, partial(_entry, Ids(NAME), options.notes)), options)


def _entry(ids: Ids, notes: Notes, line: dict[str, Any], place: str) -> Entry:
    text = text_in(line, "text")
    meta = to_object(line.get("meta"), "“meta”")
    # These two are about the question, of which a text may have many.
    meta = {key: value for key, value in meta.items() if key not in ("score", "pattern")}
    entry = Entry(ids.by_text(text), text, plain_value(meta), place)
    answer = line.get("answer")
    if answer is None:
        asks = bool(line.get("label") or line.get("spans"))
        notes.lose("labels and spans of tasks that nobody answered", place, count=asks)
        return entry
    if answer not in _ANSWERS:
        raise wrong_type("“answer”", "“accept”, “reject” or “ignore”", answer)
    said = Said(_annotator(line), skipped=answer == "ignore")
    if line.get("flagged") is True:
        said.provenance["flagged"] = True
    if versions := to_list(line.get("versions"), "versions"):
        # Beside the answers that it was made from, a review would flatter their agreement.
        said.provenance["source"] = "resolution"
        notes.lose("original answers behind reviewed tasks", place, len(versions))
    if not said.skipped:
        _read_labels(said, line, accepted=answer == "accept")
        _read_spans(said, line, entry, notes)
        notes.lose(RELATIONS, place, len(to_list(line.get("relations"), "relations")))
        notes.lose(FREE_TEXT, place, count=bool(line.get("user_input")))
        if answer == "reject" and not said.verdicts:
            said.skipped = True
            notes.remark("rejected tasks that name no one wrong label, read as skips", place)
    entry.answers.append(said)
    return entry


def _annotator(line: dict[str, Any]) -> str | None:
    name = to_name(line.get("_annotator_id") or line.get("_session_id"), "_session_id")
    return None if name and _UNNAMED_SESSION.fullmatch(name) else name


def _read_labels(said: Said, line: dict[str, Any], *, accepted: bool) -> None:
    if "options" in line or "accept" in line:
        options = objects_in(line, "options")
        names = {str(each.get("id")): each.get("text") or each.get("id") for each in options}
        picked = [names.get(str(each), each) for each in to_list(line.get("accept"), "accept")]
        chosen = to_labels(picked, "accept")
        if accepted:
            said.labels = {ONLY: chosen}
            said.offered = to_labels([*names.values(), *picked], "options") if names else None
        else:
            said.verdicts = {(None, label): False for label in chosen}
    elif line.get("label") not in (None, "") and not _is_manual(line):
        said.verdicts = {(None, label): accepted for label in to_labels(line["label"], "label")}


def _is_manual(line: dict[str, Any]) -> bool:
    return line.get("_view_id") in ("ner_manual", "spans_manual")


def _read_spans(said: Said, line: dict[str, Any], entry: Entry, notes: Notes) -> None:
    spans, view = objects_in(line, "spans"), line.get("_view_id")
    has_labels = said.labels is not None or bool(said.verdicts)
    if has_labels and (view in ("classification", "choice") or "tokens" not in line):
        notes.lose("spans that were only shown as highlights", entry.place, len(spans))
        return
    labelled = [span for span in spans if span.get("label") not in (None, "")]
    notes.lose("spans without a label", entry.place, len(spans) - len(labelled))
    yes_or_no = _asks_yes_or_no(line, spans)
    drawn: list[Stated] = []
    for span in labelled:
        stated = stated_spans(span.get("start"), span.get("end"), span["label"], span.get("text"))
        answer = span.get("answer") or line["answer"]
        if answer == "ignore":
            said.leave_open(ONLY, (each.label for each in stated))
        elif yes_or_no or span.get("answer") == "reject":
            for fit in fitted(entry.text, stated, Counting.CODE_POINTS, notes, entry.place):
                if fit:
                    said.verdicts[(fit.start, fit.end), fit.label] = answer == "accept"
                    notes.remark("yes/no answers on spans, which became units", entry.place)
        else:
            drawn += stated
    if yes_or_no or line["answer"] == "reject":
        notes.lose("spans of rejected tasks", entry.place, len(drawn))
    elif drawn:
        said.mark(ONLY, entry.text, drawn, Counting.CODE_POINTS, notes, entry.place)
    else:
        said.spans = {ONLY: []} if _is_manual(line) else {}


def _asks_yes_or_no(line: dict[str, Any], spans: list[dict[str, Any]]) -> bool:
    """Old files do not name the screen. There a model's or a pattern's question has a score."""
    if view := line.get("_view_id"):
        return view in ("ner", "spans")
    if len(spans) == 1 and ("score" in spans[0] or "score" in (line.get("meta") or ())):
        return True
    rejects_one = len(spans) == 1 and line["answer"] == "reject"
    return "tokens" not in line and (rejects_one or any("answer" in span for span in spans))
