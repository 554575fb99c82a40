"""Reads a pasted list of moves and steps."""

import re
from typing import NamedTuple

from annotation_app.errors import Refusal
from annotation_app.formats.label_paths import clean_name

_BULLET = re.compile(r"^(?:[-*+•◦▪‣–—·]|o(?=\t)|(?:\d+|[a-z])[.)]|\d+(?:\.\d+)+\.?)\s+")
# "Move 1: Setting the scene" is how many codebooks name a label, not a name and its definition.
_DEFINITION = re.compile(r"(?<!\d)(?<!\d[A-Za-z]):\s+|\t+")


class Entry(NamedTuple):
    move: str
    step: str | None
    definition: str


def read_outline(text: str) -> list[Entry]:
    """One label a line, steps indented under their move, and a definition after a colon or tab."""
    lines = [(n, line) for n, line in enumerate(text.splitlines(), start=1) if line.strip()]
    if not lines:
        raise Refusal("The list is empty. Put one label on each line.")
    entries: list[Entry] = []
    margin, step_depth = _depth(lines[0][1]), 0
    for number, line in lines:
        name, *rest = _DEFINITION.split(_BULLET.sub("", line.strip()), maxsplit=1)
        name, definition = clean_name(name).removesuffix(":"), "".join(rest).strip()
        depth = _depth(line)
        if depth <= margin:
            entries.append(Entry(name, None, definition))
            margin, step_depth = depth, 0
            continue
        step_depth = step_depth or depth
        if depth > step_depth + 1:
            raise Refusal(
                f"Line {number}, “{name}”, is indented under a step. A schema has two levels: "
                "moves, and steps under them."
            )
        entries.append(Entry(entries[-1].move, name, definition))
    return entries


def _depth(line: str) -> int:
    expanded = line.expandtabs(4)
    return len(expanded) - len(expanded.lstrip())
