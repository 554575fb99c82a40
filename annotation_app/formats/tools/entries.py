"""What a tool's file says about a text, before it is known which layers and units there are."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from annotation_app.formats import layout
from annotation_app.formats.json_values import to_integer, to_labels, wrong_type
from annotation_app.formats.limits import checked_text, storable
from annotation_app.formats.notes import Notes
from annotation_app.formats.offsets import UNFIT, Counting, Stated, fitted
from annotation_app.formats.records import Paths, Span
from annotation_app.formats.table_columns import names_annotator_or_step

Sample = Sequence[dict[str, Any]]

ONLY = ""
"""The control of a tool that has just one of each kind."""
RELATIONS = "relations between spans"
FREE_TEXT = "free-text answers"


@dataclass(slots=True)
class Said:
    """One person's or one model's answer. A control is one question on the tool's screen."""

    annotator: str | None = None
    labels: dict[str, Paths] | None = None
    """By control. None where labels were not asked; otherwise a missing control has none."""
    spans: dict[str, list[Span]] | None = None
    """Likewise."""
    unplaced: dict[str, Paths] = field(default_factory=dict)
    """By control, the labels of spans that were left out."""
    ratings: dict[str, int] = field(default_factory=dict)
    offered: Paths | None = None
    """The labels to choose from, where the file lists them."""
    verdicts: dict[tuple[layout.Range | None, str], bool] = field(default_factory=dict)
    """Yes or no to a label, for a stretch of the text or for all of it."""
    adds: bool = False
    """Its labels join those of the person's earlier rows, and do not replace them."""
    skipped: bool = False
    provenance: dict[str, Any] = field(default_factory=dict)
    time: str = ""
    """Sorts one person's answers, where the file's order does not."""

    def mark(
        self,
        control: str,
        text: str,
        stated: Sequence[Stated],
        usual: Counting,
        notes: Notes,
        place: str,
    ) -> None:
        first, last = layout.trimmed(text, 0, len(text))
        if self.spans is None:
            self.spans = {}
        marked = self.spans.setdefault(control, [])
        for given, span in zip(stated, fitted(text, stated, usual, notes, place), strict=True):
            if span and first <= span.start and span.end <= last:
                marked.append(span)
            elif span and span.start < last and first < span.end:
                # Everyone's unit has to be the same, and no unit takes in that white space.
                notes.remark("spans trimmed of the white space around their text", place)
                marked.append(Span(max(span.start, first), min(span.end, last), span.label))
            else:
                notes.lose(UNFIT, place, count=span is not None)
                self.leave_open(control, [given.label])

    def leave_open(self, control: str, labels: Iterable[str]) -> None:
        self.unplaced[control] = (*self.unplaced.get(control, ()), *labels)


@dataclass(slots=True)
class Entry:
    id: str
    text: str
    meta: dict[str, Any]
    place: str
    answers: list[Said] = field(default_factory=list)


class Ids:
    """Every installation of a tool counts from 1, so the text's digest is part of an id."""

    def __init__(self, tool: str) -> None:
        self._tool = tool
        self._repeats: Counter[bytes] = Counter()

    def of(self, text: str, own: Any) -> str:
        """A text that comes again without an id of its own is another document."""
        if type(own) in (int, float, str) and own == own and own != "":
            number = storable(str(own)).strip().removesuffix(".0")[:150]
            return f"{self._tool}-{number}-{_digest(text)[:4].hex()}"
        self._repeats[digest := _digest(text)] += 1
        count = self._repeats[digest]
        return self.by_text(text) + (f"-{count}" if count > 1 else "")

    def by_text(self, text: str) -> str:
        return f"{self._tool}-{_digest(text).hex()}"


def _digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode(), digest_size=8).digest()


def is_exchange(sample: Sample) -> bool:
    """By keys that none of the tools writes in this shape."""
    return any(isinstance(line.get("units"), list) or "disputed_spans" in line for line in sample)


def is_hand_made(sample: Sample) -> bool:
    """It names annotators or steps, which a tool's reader would not take for that."""
    return names_annotator_or_step(list({key for line in sample for key in line}))


def to_object(value: Any, what: str) -> dict[str, Any]:
    if value is not None and not isinstance(value, dict):
        raise wrong_type(what, "an object", value)
    return value or {}


def to_list(value: Any, key: str) -> list[Any]:
    if value is not None and not isinstance(value, list):
        raise wrong_type(f"“{key}”", "a list", value)
    return value or []


def objects_in(line: dict[str, Any], key: str) -> list[dict[str, Any]]:
    return [to_object(each, f"an entry of “{key}”") for each in to_list(line.get(key), key)]


def text_in(line: dict[str, Any], key: str) -> str:
    text = line.get(key)
    if isinstance(text, str):
        return storable(checked_text(text))
    if text is None and key in line:
        return ""
    raise wrong_type(f"“{storable(key[:40])}”", "the text, as a string", text)


def stated_spans(start: Any, end: Any, labels: Any, quote: Any = None) -> list[Stated]:
    """One for each label."""
    start, end = to_integer(start, "a span's start"), to_integer(end, "a span's end")
    quote = storable(quote) if isinstance(quote, str) and quote else None
    return [Stated(start, end, label, quote) for label in to_labels(labels, "label")]


def is_prose(values: Sequence[str]) -> bool:
    """Some exports write what was typed just as they write a label that was picked."""
    distinct = set(values)
    sentences = sum(
        len(words := value.split()) > 10 or (len(words) > 2 and value[-1] in ".!") or "。" in value
        for value in distinct
    )
    never_repeats = len(distinct) == len(values) >= 30 and all(" " in each for each in values)
    return never_repeats or sentences > len(values) / 2
