"""The bullets and numbers that Word puts before paragraphs, which are not in their text."""

import re
from typing import Any

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_ROMAN_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


def value(element: Any, *path: str) -> str | None:
    found = None if element is None else element.find("/".join(W + tag for tag in path))
    return None if found is None else str(found.get(W + "val", "true"))


def _by(root: Any, tag: str, key: str) -> dict[str | None, Any]:
    return {} if root is None else {each.get(W + key): each for each in root.iterfind(W + tag)}


class Numbering:
    def __init__(self, numbering: Any, styles: Any) -> None:
        self._lists = _by(numbering, "num", "numId")
        self._levels = {
            key: _by(shape, "lvl", "ilvl")
            for key, shape in _by(numbering, "abstractNum", "abstractNumId").items()
        }
        self._styles = _by(styles, "style", "styleId")
        self._counts: dict[str | None, dict[int, int]] = {}
        self._begun: set[tuple[str | None, int]] = set()

    def marker(self, paragraph: Any) -> str:
        """Counts the paragraph, so ask once for each, in order."""
        list_id = self._inherited(paragraph, "numId")
        if list_id not in self._lists:
            return ""
        depth = int(self._inherited(paragraph, "ilvl") or 0)
        shape = value(self._lists[list_id], "abstractNumId")
        overrides = _by(self._lists[list_id], "lvlOverride", "ilvl")

        def setting(level: int, name: str) -> str:
            own = value(overrides.get(str(level)), "lvl", name)
            return own or value(self._levels.get(shape, {}).get(str(level)), name) or ""

        # Lists of one shape count on from each other, unless one says where it starts.
        counts = {at: count for at, count in self._counts.get(shape, {}).items() if at <= depth}
        restart = value(overrides.get(str(depth)), "startOverride")
        if restart and (list_id, depth) not in self._begun:
            counts[depth] = int(restart)
        else:
            counts[depth] = (
                counts[depth] + 1 if depth in counts else int(setting(depth, "start") or 1)
            )
        self._counts[shape] = counts
        self._begun.add((list_id, depth))

        def number(placeholder: re.Match[str]) -> str:
            level = int(placeholder[1]) - 1
            count = counts.setdefault(level, int(setting(level, "start") or 1))
            return spelled(count, setting(level, "numFmt"))

        if setting(depth, "numFmt") == "bullet":
            return "•"
        return re.sub(r"%([1-9])", number, setting(depth, "lvlText")[:100])

    def _inherited(self, paragraph: Any, name: str) -> str | None:
        found = value(paragraph, "pPr", "numPr", name)
        style, seen = value(paragraph, "pPr", "pStyle"), set()
        while found is None and style in self._styles and style not in seen:
            seen.add(style)
            found = value(self._styles[style], "pPr", "numPr", name)
            style = value(self._styles[style], "basedOn")
        return found


def spelled(count: int, style: str) -> str:
    if style == "none":
        return ""
    if style.endswith("Letter") and 0 < count <= 26:
        letters = chr(ord("a") + count - 1)
    elif style.endswith("Roman") and 0 < count < 40:
        letters = "x" * (count // 10) + _ROMAN_ONES[count % 10]
    else:
        return str(count)
    return letters.upper() if style.startswith("upper") else letters
