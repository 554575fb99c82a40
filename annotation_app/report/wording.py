"""Numbers, estimates and lists as the report words them."""

import re
from collections.abc import Iterable
from datetime import date

from annotation_app.report.content import Style
from ml_service.agreement.intervals import Figure
from ml_service.data import Estimate

_FORMATS = {"count": ",.0f", "plain": "", "tenths": "z,.1f", "decimal": "z.2f", "share": "z.1%"}
_FORMATS["precise"] = ".4f"
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def number(value: float, style: Style = "decimal") -> str:
    return format(value, _FORMATS[style]).replace("-", "−")


def interval(estimate: Estimate, style: Style = "decimal") -> str:
    if estimate.low is None or estimate.high is None:
        return ""
    return f"{number(estimate.low, style)} to {number(estimate.high, style)}"


def stated(estimate: Estimate, style: Style = "decimal") -> str:
    """For running text, with any warning that it carries."""
    if estimate.value is None:
        return "undefined"
    ends = interval(estimate, style)
    asides = "; ".join(filter(None, [ends and f"95% CI {ends}", remark(estimate)]))
    return number(estimate.value, style) + (f" ({asides})" if asides else "")


def remark(estimate: Estimate) -> str:
    """Why it is undefined or not to be relied on, and any method that stood in for the usual."""
    method = estimate.method if isinstance(estimate, Figure) else None
    return "; ".join(each.rstrip(".") for each in (estimate.reason, method) if each)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def part_of(count: int, total: int) -> str:
    return "all" if count == total > 1 else f"{count:,}"


def was(count: int) -> str:
    return "was" if count == 1 else "were"


def listed(items: Iterable[str]) -> str:
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def day(moment: date) -> str:
    return f"{moment.day} {moment:%B %Y}"


def writable(text: str) -> str:
    """Neither HTML nor XLSX can hold these characters, so a mark shows where one was."""
    return _UNWRITABLE.sub("\ufffd", text)
