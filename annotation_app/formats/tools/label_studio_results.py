"""The results of one Label Studio annotation or prediction, and the text that they are about."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from annotation_app.errors import Refusal
from annotation_app.formats.json_values import to_labels, to_name
from annotation_app.formats.label_paths import join_path
from annotation_app.formats.limits import checked_label, storable
from annotation_app.formats.offsets import Counting, Stated
from annotation_app.formats.records import ReadOptions
from annotation_app.formats.tools.entries import (
    FREE_TEXT,
    RELATIONS,
    Entry,
    Said,
    stated_spans,
    to_list,
    to_object,
)

PER_REGION = "choices, ratings and notes on single spans"
Task = tuple[dict[str, Any], Sequence[dict[str, Any]]]
"""Its data, and everyone's results."""

_LINK = re.compile(r"((https?|s3|gs|azure-blob)://|/data/)\S+")
_MOST_STARS = 100


def text_key(tasks: Sequence[Task], options: ReadOptions) -> str:
    """The key is the project's own choice, and `to_name` need not match it."""
    texts: dict[str, list[str]] = {}
    quoted: dict[str, int] = {}
    has_spans = False
    targets = [result.get("to_name") for _, results in tasks for result in results]
    for data, results in tasks:
        values = [value for result in results if isinstance(value := result.get("value"), dict)]
        quotes = [v["text"] for v in values if "start" in v and isinstance(v.get("text"), str)]
        has_spans |= any("start" in value for value in values)
        for name, text in data.items():
            if isinstance(text, str):
                texts.setdefault(name, []).append(text)
                quoted[name] = quoted.get(name, 0) + sum(quote in text for quote in quotes)
    if options.columns and options.columns.text in texts:
        return options.columns.text
    links = {key for key, own in texts.items() if all(map(_LINK.fullmatch, own))}
    key = max(
        texts,
        key=lambda k: (
            quoted[k],
            k in targets,
            k == "text",
            k not in links,
            len("".join(texts[k])),
        ),
        default=None,
    )
    if key is None:
        raise Refusal(
            "its tasks have no text. If a control has the same name as the text, export the "
            "project as JSON, not as JSON-MIN or CSV."
        )
    # Spans that are quoted from none of the data were drawn on what a link leads to.
    if key in links or (links and has_spans and not quoted[key] and key != "text"):
        raise Refusal(
            "its tasks hold links to their texts, and Movestep fetches nothing. Put each text in "
            "place of its link."
        )
    if len(texts) > 1:
        options.notes.remark("fields taken for the text, among several", storable(key))
    return key


def annotator_of(user: Any) -> str | None:
    if isinstance(user, dict):
        user = user.get("email") or user.get("id")
    name = to_name(user.removesuffix(".0") if isinstance(user, str) else user, "annotator")
    return f"Label Studio user {name}" if name and name.isdecimal() else name


class Results:
    def __init__(self, key: str, options: ReadOptions) -> None:
        self.key, self._notes = key, options.notes
        self.taxonomies: set[str] = set()

    def said(self, results: Iterable[dict[str, Any]], entry: Entry) -> Said:
        labels: dict[str, tuple[str, ...]] = {}
        said, place = Said(labels=labels, spans={}), entry.place
        stated: dict[str, list[Stated]] = {}
        results = list(results)
        regions = {
            str(result["id"])
            for result in results
            if result.get("id") and str(result.get("type")).endswith("labels")
        }
        for result in results:
            value = to_object(result.get("value"), "a result's “value”")
            control = storable(str(result.get("from_name") or ""))
            kind = next((key for key in value if key.endswith("labels")), None)
            if result.get("type") == "relation":
                self._notes.lose(RELATIONS, place)
            elif kind and "start" in value:
                spans = self._spans(result, kind, entry)
                stated.setdefault(control, []).extend(spans or ())
                if spans is None:
                    said.leave_open(control, to_labels(value[kind], kind))
            elif "start" in value or (not kind and str(result.get("id")) in regions):
                self._notes.lose(PER_REGION, place)
            elif named := value.keys() & {"taxonomy", "choices"}:
                if (kind := max(named)) == "taxonomy":
                    self.taxonomies.add(control)
                given = value[kind] if isinstance(value[kind], list) else [value[kind]]
                paths = (self._path(each, place) for each in given if each not in (None, []))
                labels[control] = tuple(dict.fromkeys((*labels.get(control, ()), *paths)))
            elif (rating := value.get("rating")) in range(_MOST_STARS + 1):
                if rating:  # 0 is a rating that was cleared.
                    said.ratings[control] = int(rating)
            else:
                other = "results of other kinds, such as numbers and image regions"
                self._notes.lose(FREE_TEXT if "text" in value else other, place)
        for control, spans in stated.items():
            said.mark(control, entry.text, spans, Counting.CODE_POINTS, self._notes, place)
        return said

    def _spans(self, result: dict[str, Any], kind: str, entry: Entry) -> list[Stated] | None:
        """None for a span that has no place in the text."""
        value = result["value"]
        start, end, quote = value["start"], value.get("end"), value.get("text")
        if kind != "labels" or "startOffset" in value or "original_length" in result:
            self._notes.lose("spans in HTML, dialogues or recordings", entry.place)
            return None
        other = entry.meta.get(str(result.get("to_name")))
        spans = stated_spans(start, end, value[kind], quote)
        if not spans:
            self._notes.lose("spans without a label", entry.place)
        elif isinstance(other, str) and quote in (None, other[spans[0].start : spans[0].end]):
            self._notes.lose("spans in a task's other texts", entry.place)
            return []
        return spans

    def _path(self, given: Any, place: str) -> str:
        if not isinstance(given, list):
            return to_labels(given, "choices")[0]
        move, *below = (to_labels([each], "taxonomy")[0] for each in to_list(given, "taxonomy"))
        if len(below) > 1:
            self._notes.remark("paths of over two levels, joined into the step's name", place)
        return checked_label(join_path(move, " > ".join(below) or None))
