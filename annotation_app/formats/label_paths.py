r"""Labels as text: `Move/Step`, with `\/` for a slash inside a move's name."""

import re
from functools import lru_cache

_MOVE_AND_STEP = re.compile(r"((?:\\[\\/]|[^/])*)(?:/(.*))?", re.DOTALL)


def clean_name(name: str) -> str:
    return " ".join(name.split())


def name_key(name: str) -> str:
    """Names that differ only in letter case or spacing are the same name."""
    return clean_name(name).casefold()


def join_path(move: str, step: str | None = None) -> str:
    escaped = move.replace("\\", "\\\\").replace("/", "\\/")
    return escaped if step is None else f"{escaped}/{step}"


@lru_cache(maxsize=4096)
def split_path(path: str) -> tuple[str, str | None]:
    match = _MOVE_AND_STEP.fullmatch(path)
    assert match is not None
    move = clean_name(re.sub(r"\\([\\/])", r"\1", match[1]))
    step = clean_name(match[2] or "")
    return (move, step or None) if move else (clean_name(path), None)
