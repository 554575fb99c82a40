"""Checks that turn parsed JSON into the parts of a record, or say what is wrong with it."""

import json
import math
from typing import Any

from annotation_app.errors import Refusal, TooLarge
from annotation_app.formats.limits import MAX_NESTING, checked_label, checked_name, storable
from annotation_app.formats.records import Span

TOO_DEEP = f"values are nested more than {MAX_NESTING} levels deep. Flatten them."


def wrong_type(what: str, expected: str, value: Any) -> Refusal:
    shown = storable(json.dumps(plain_value(value), ensure_ascii=False))
    if len(shown) > 60:
        shown = shown[:60] + "…"
    return Refusal(f"{what} is {shown}. Make it {expected}.")


def plain_value(value: Any, depth: int = 0) -> Any:
    """The value as a database can hold it. NaN, which marks a missing number, becomes null."""
    if isinstance(value, str):
        return storable(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if not isinstance(value, dict | list):
        return value
    if depth >= MAX_NESTING:
        raise TooLarge(TOO_DEEP)
    if isinstance(value, list):
        return [plain_value(item, depth + 1) for item in value]
    return {storable(key): plain_value(item, depth + 1) for key, item in value.items()}


def to_name(value: Any, what: str) -> str | None:
    if value is None or value != value:
        return None
    return checked_name(_to_string(value, f"“{what}”").strip(), what) or None


def to_labels(value: Any, key: str) -> tuple[str, ...]:
    if value is None:
        return ()
    items = value if isinstance(value, list) else [value]
    what = f"a label in “{key}”"
    return tuple({checked_label(_to_string(item, what)): None for item in items})


def to_scores(value: Any) -> dict[str, float]:
    if not isinstance(value, dict):
        raise wrong_type("“scores”", "an object of labels and numbers", value)
    for label, score in value.items():
        if type(score) not in (int, float) or not 0 <= score <= 1:
            raise wrong_type(f"the score of “{storable(label)}”", "a number from 0 to 1", score)
    return {checked_label(storable(label)): float(score) for label, score in value.items()}


def to_objects(value: Any, key: str) -> list[dict[str, Any]]:
    if value is None:
        return []
    if not isinstance(value, list):
        raise wrong_type(f"“{key}”", "a list", value)
    for item in value:
        if not isinstance(item, dict):
            raise wrong_type(f"an entry of “{key}”", "an object with “start” and “end”", item)
    return value


def to_offsets(item: dict[str, Any], what: str, length: int) -> tuple[int, int]:
    start, end = item.get("start"), item.get("end")
    if type(start) is not int or type(end) is not int:
        start, end = to_integer(start, f"a {what}'s “start”"), to_integer(end, f"a {what}'s “end”")
    if start >= end:
        raise Refusal(f"the {what} {start}-{end} is empty. Make “end” greater than “start”.")
    if start < 0 or end > length:
        raise Refusal(
            f"the {what} {start}-{end} lies outside the text, which has {length} characters. "
            "Count Unicode code points from 0, with the end exclusive."
        )
    return start, end


def to_span(item: dict[str, Any], text: str) -> Span:
    start, end = to_offsets(item, "span", len(text))
    quote = item.get("text")
    if isinstance(quote, str) and storable(quote) != text[start:end]:
        raise Refusal(
            f"the span {start}-{end} quotes “{storable(quote[:40])}”, but the text there is "
            f"“{text[start:end][:40]}”. Check the encoding, and count Unicode code points."
        )
    return Span(start, end, checked_label(_to_string(item.get("label"), "a span's “label”")))


def to_integer(value: Any, what: str) -> int:
    # Data frames write whole numbers as 7.0 once a column has a gap.
    if type(value) is int or (type(value) is float and value.is_integer()):
        return int(value)
    raise wrong_type(what, "a whole number", value)


def _to_string(value: Any, what: str) -> str:
    if type(value) is str:
        return storable(value)
    if type(value) is int or (type(value) is float and math.isfinite(value)):
        return str(value).removesuffix(".0")
    raise wrong_type(what, "a string", value)
