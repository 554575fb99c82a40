"""doccano: one member's file, in the shape of any version. `doccano_members` joins several."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from annotation_app.formats.json_items import Item
from annotation_app.formats.json_values import plain_value, to_labels, to_name, wrong_type
from annotation_app.formats.limits import MAX_NAME_CHARS, storable
from annotation_app.formats.notes import Notes
from annotation_app.formats.offsets import Counting, Stated, fitted
from annotation_app.formats.records import ReadOptions, Record
from annotation_app.formats.table_columns import may_name_text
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
    is_prose,
    objects_in,
    stated_spans,
    text_in,
)

NAME = "doccano"

NOBODY = ("all", "unknown")
"""The file of a project whose members share their labels, and that of the unlabelled texts."""
_LISTS = ("label", "labels", "cats", "entities")
_COMMENTS = ("Comments", "comments")
_KEYS = {"id", "meta", "annotations", "annotation_approver", "relations", *_LISTS, *_COMMENTS}
_POSITION = re.compile(r", (line|row) \d+(, item \d+)?$")
_MOST_SPANS_FITTED_SINGLY = 200


def recognises(sample: Sample) -> bool:
    """One file alone. Any sheet may have the columns of doccano's later tables."""
    if not could_be(sample):
        return False
    if is_row(sample[0]):
        return is_numbered(sample[0]) and "annotation_approver" in sample[0]
    return any(map(_has_its_marks, sample))


def could_be(sample: Sample) -> bool:
    has_text = "text" in sample[0] or has_text_in_data(sample[0])
    ours = is_exchange(sample) or is_hand_made(sample) or any(map(_has_our_answer, sample))
    return has_text and not ours


def has_text_in_data(line: dict[str, Any]) -> bool:
    return isinstance(line.get("data"), str) and is_numbered(line) and not may_name_text(list(line))


def is_numbered(line: dict[str, Any]) -> bool:
    return str(line.get("id")).removesuffix(".0").isdecimal() and "label" in line


def _has_our_answer(line: dict[str, Any]) -> bool:
    """Only the oldest versions write `labels`: beside an approver, or with triples."""
    labels = [] if "annotation_approver" in line else _listed(line.get("labels"), in_table=False)
    return "spans" in line or not all(map(_is_triple, labels))


def is_row(line: dict[str, Any]) -> bool:
    """Of a table. In JSON, doccano writes a list even for one label."""
    return all(isinstance(value, str) for value in line.values())


def is_filled_like_its_table(sample: Sample) -> bool:
    """Too little to go by, unless the file is one of several members'."""
    if not (is_row(sample[0]) and is_numbered(sample[0])):
        return False
    labels = "".join(str(row.get("label")) for row in sample)
    if not sample[0].keys() >= {"text", "Comments"} or re.search(r"[;|\n]|\(none\)", labels):
        return False
    return "#" in labels or not any(row.get("Comments") for row in sample)


def _has_its_marks(line: dict[str, Any]) -> bool:
    lists = {key: value for key, value in line.items() if isinstance(value, list)}
    if "annotation_approver" in line or ("Comments" in lists and lists.keys() & _LISTS):
        return True
    if "label" in lists and has_text_in_data(line):
        return True
    if "entities" in lists and "id" in line and lists.keys() & {"cats", "relations"}:
        return all(_is_triple(e) or _has(e, "start_offset") for e in lists["entities"])
    return (
        any(map(_is_triple, lists.get("label", []) + lists.get("labels", [])))
        or any(_has(each, "start_offset") for each in lists.get("entities", ()))
        or any(_has(e, "user") and _has(e, "label") for e in lists.get("annotations", ()))
    )


def _is_triple(value: Any) -> bool:
    is_three = isinstance(value, list) and len(value) == 3
    return is_three and type(value[0]) is int and isinstance(value[2], str)


def _has(value: Any, key: str) -> bool:
    return isinstance(value, dict) and key in value


def records(items: Iterator[Item], sample: Sample, options: ReadOptions) -> Iterator[Record]:
    return assembled(entries(items, sample, options.notes), options)


def entries(items: Iterator[Item], sample: Sample, notes: Notes) -> Iterator[Entry]:
    """Of one file."""
    return entries_of(items, _Member(sample, notes).entry)


class _Member:
    def __init__(self, sample: Sample, notes: Notes) -> None:
        self._notes, self._ids = notes, Ids(NAME)
        self._name: str | None = None
        given = {
            (str(line.get("id", number)), label)
            for number, line in enumerate(sample)
            for label in _listed(line.get("label"), is_row(line))
            if isinstance(label, str)
        }
        self._is_seq2seq = is_prose([label for _, label in given])

    def entry(self, line: dict[str, Any], place: str) -> Entry:
        key = "text" if "text" in line or "data" not in line else "data"
        text, in_table = text_in(line, key), is_row(line)
        meta = {k: v for k, v in line.items() if k not in _KEYS and k != key and v != ""}
        if own := line.get("meta"):
            meta |= own if isinstance(own, dict) else {"meta": own}
        is_old = "annotation_approver" in line
        entry = Entry(self._ids.of(text, line.get("id")), text, plain_value(meta), place)
        marks: dict[Any, list[Any]] = {}
        for each in objects_in(line, "annotations"):
            marks.setdefault(self._user(each.get("user")), []).append(self._numbered(each, place))
        if listed := [each for name in _LISTS for each in _listed(line.get(name), in_table)]:
            if is_old and in_table:
                # Such a table has a row for each label, and a number in place of its name.
                user = self._user(entry.meta.pop("user", None))
                marks[user] = [self._numbered({"label": each}, place) for each in listed]
            else:
                marks[None if is_old or "labels" in line else self._named(place)] = listed
        for annotator, given in marks.items():
            entry.answers.append(self._said(annotator, given, line, entry))
        self._read_comments(line, entry)
        self._notes.lose(RELATIONS, place, len(_listed(line.get("relations"), in_table)))
        self._notes.lose("approvals", place, count=bool(line.get("annotation_approver")))
        return entry

    def _named(self, place: str) -> str | None:
        if self._name is None:
            file = _POSITION.sub("", place)
            path = PurePosixPath(file)
            self._name = path.stem if path.suffix and path.stem not in NOBODY else ""
            self._notes.remark("annotators named after their files", file, bool(self._name))
        return to_name(self._name, "annotator")

    def _user(self, user: Any) -> str | None:
        name = to_name(user, "user")
        return f"doccano user {name}" if name and name.isdecimal() else name

    def _numbered(self, annotation: dict[str, Any], place: str) -> dict[str, Any]:
        if str(label := annotation.get("label")).isdecimal():
            self._notes.remark("labels that the file gives only by their number", place)
            return annotation | {"label": f"Label {label}"}
        return annotation

    def _said(
        self, annotator: str | None, given: list[Any], line: dict[str, Any], entry: Entry
    ) -> Said:
        said, names, stated = Said(annotator), [], []
        for each in given:
            if isinstance(each, list):
                if len(each) != 3:
                    raise wrong_type("a span", "a list of its start, end and label", each)
                stated += stated_spans(*each)
            elif _has(each, "start_offset"):
                stated += stated_spans(
                    each["start_offset"], each.get("end_offset"), each.get("label")
                )
            else:
                name = each.get("label") if isinstance(each, dict) else each
                if name is None or self._is_seq2seq or len(str(name)) > 2 * MAX_NAME_CHARS:
                    self._notes.lose(FREE_TEXT, entry.place)
                else:
                    names.append(name)
        # With a mark of either kind the text was seen, so the other kind's empty list is an answer.
        if names or "cats" in line:
            said.labels = {ONLY: to_labels(names, "label")}
        if stated or "cats" in line:
            for part in _counted_alike(entry.text, stated):
                said.mark(ONLY, entry.text, part, Counting.UTF_16, self._notes, entry.place)
        if said.labels and is_row(line) and "annotation_approver" in line:
            said.adds = True
        return said

    def _read_comments(self, line: dict[str, Any], entry: Entry) -> None:
        given: Any = next((line[key] for key in _COMMENTS if line.get(key)), [])
        comments = given if isinstance(given, list) else [given]
        texts = [each for each in comments if isinstance(each, str)]
        kept = len(entry.answers) == 1 and (entry.answers[0].labels or entry.answers[0].spans)
        if kept and texts:
            entry.answers[0].provenance["comment"] = storable("\n".join(texts))
        lost = len(comments) - (len(texts) if kept else 0)
        self._notes.lose("comments that belong to no one answer", entry.place, lost)


def _listed(value: Any, in_table: bool) -> list[Any]:
    if isinstance(value, str):
        return [name for name in (value.split("#") if in_table else [value]) if name.strip()]
    return value if isinstance(value, list) else [] if value is None else [value]


def _counted_alike(text: str, spans: list[Stated]) -> list[list[Stated]]:
    """Spans that were imported keep their own way of counting, beside those that were drawn."""
    if not 1 < len(spans) <= _MOST_SPANS_FITTED_SINGLY or max(text, default="") <= "\uffff":
        return [spans]
    trial = Notes()
    fitted(text, spans, Counting.UTF_16, trial, "")
    one_other_way_fits = any(note.kind == "remark" for note in trial.listed())
    return [spans] if one_other_way_fits else [[span] for span in spans]
