"""Column names that SPSS and R take as they are."""

import re
import unicodedata

MAX_BYTES = 64
JOINT = "__"
"""Between a layer, a move and a step. It never occurs inside one of them."""

_RESERVED_IN_SPSS = "all and by eq ge gt le lt ne not or to with"
_RESERVED_IN_R = "if else repeat while function for in next break true false null inf nan na"
_RESERVED = frozenset(f"{_RESERVED_IN_SPSS} {_RESERVED_IN_R}".split())
_WORD = re.compile(r"[^\W_]+")


class VariableNames:
    """Gives each name once, in any letter case."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def is_free(self, *parts: str) -> bool:
        return _joined(parts, "").casefold() not in self._taken

    def new(self, *parts: str, ending: str = "") -> str:
        name, number = _joined(parts, ending), 1
        while name.casefold() in self._taken:
            number += 1
            name = _joined(parts, f"{ending}_{number}")
        self._taken.add(name.casefold())
        return name


def _joined(parts: tuple[str, ...], ending: str) -> str:
    words = ["_".join(_WORD.findall(unicodedata.normalize("NFKC", part))) or "x" for part in parts]
    if not words[0][0].isalpha() or JOINT.join(words).casefold() in _RESERVED:
        words[0] = f"x_{words[0]}"
    # The longest part gives way, so that a long move leaves room to tell its steps apart.
    while len((name := JOINT.join(words) + ending).encode()) > MAX_BYTES:
        longest = words.index(max(words, key=lambda word: len(word.encode())))
        words[longest] = words[longest][:MAX_BYTES][:-1].rstrip("_")
    return name
