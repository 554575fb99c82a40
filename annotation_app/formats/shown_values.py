"""A workbook's cell as text. A format that depends on the user's region gives the ISO form."""

import re
from datetime import date, datetime, time
from decimal import ROUND_HALF_UP, Decimal

from annotation_app.formats.limits import storable

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_NUMBER = re.compile(r"(#,##)?(0{1,30})(?:\.(0{1,12}))?(%)?")
_REGIONAL = ("mm-dd-yy", "m/d/yy h:mm")
_DATE = re.compile(r"(?:yyyy|yy|m{1,4}|dd?|[-/., ])+")
_DATE_PART = re.compile("y+|m+|d+")


def shown(value: object, pattern: str) -> str:
    if isinstance(value, str):
        return _unescaped(value) if "_x" in value else value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number(value, pattern)
    if isinstance(value, date):
        return _date(value, pattern)
    return str(value)


def _unescaped(text: str) -> str:
    """The escapes are UTF-16 code units, so two of them may be one character."""
    text = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)
    return storable(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def _number(value: float, pattern: str) -> str:
    plain = str(value) if isinstance(value, int) else f"{value:.15g}"
    match = _NUMBER.fullmatch(pattern)
    if not match or not abs(value) < 1e13:
        return plain
    grouped, whole, places, percent = match.groups("")
    number = Decimal(plain) * (100 if percent else 1)
    number = number.quantize(Decimal(10) ** -len(places), ROUND_HALF_UP)
    width = len(whole) + len(places) + bool(places) + (number < 0)
    return f"{number:0{width}{',' * bool(grouped)}f}{percent}"


def _date(value: date, pattern: str) -> str:
    pattern = re.sub(r"\[.*?\]|;@|\\", "", pattern).lower()
    if pattern not in _REGIONAL and _DATE.fullmatch(pattern):
        parts = {"d": str(value.day), "dd": f"{value:%d}", "m": str(value.month)}
        parts |= {"mm": f"{value:%m}", "mmm": f"{value:%b}", "mmmm": f"{value:%B}"}
        parts |= {"yy": f"{value:%y}", "yyyy": f"{value:%Y}"}
        if parts.keys() >= set(_DATE_PART.findall(pattern)):
            return _DATE_PART.sub(lambda match: parts[match[0]], pattern)
    is_day = isinstance(value, datetime) and value.time() == time() and "h" not in pattern
    return f"{value:%Y-%m-%d}" if is_day else str(value)
