"""Labels that have a column each, with 1 or 0, TRUE or FALSE, yes or no, or an x."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from annotation_app.errors import Refusal
from annotation_app.formats.label_paths import join_path, name_key, split_path
from annotation_app.formats.limits import checked_label
from annotation_app.formats.records import Paths

_MARKS: dict[str, bool | None] = {
    **dict.fromkeys(("1", "1.0", "1.00", "1,0", "true", "yes", "y", "x", "✓", "✔", "×"), True),
    **dict.fromkeys(("0", "0.0", "0.00", "0,0", "false", "no", "n"), False),
    **dict.fromkeys(("", "na", "n/a", "#n/a", "nan", "null"), None),
}
_STRAYS = 2


def _key(cell: str) -> str:
    return cell.strip().lower()


def is_mark(cell: str) -> bool:
    return _key(cell) in _MARKS


def says_yes(cell: str) -> bool:
    return _MARKS.get(_key(cell)) is True


def says_no(cell: str) -> bool:
    return _MARKS.get(_key(cell)) is False


def mark_columns(cells: Mapping[str, Sequence[str]]) -> tuple[str, ...]:
    """Those that hold marks. An empty one counts if it is a path, or lies between others."""
    keys = {name: set(map(_key, set(column))) for name, column in cells.items()}
    possible = [name for name in cells if _is_of_marks(cells[name], keys[name])]
    used = [
        index
        for index, name in enumerate(possible)
        if any(_MARKS.get(key) is not None for key in keys[name])
    ]
    return tuple(
        name
        for index, name in enumerate(possible)
        if used and (used[0] <= index <= used[-1] or "/" in name)
    )


def _is_of_marks(column: Sequence[str], keys: set[str]) -> bool:
    """A stray “?” must be refused in its row, and not turn a label into metadata."""
    if not (odd := keys - _MARKS.keys()):
        return True
    if len(odd) > _STRAYS or any(key.isdigit() for key in odd):
        return False
    filled = [key for key in map(_key, column) if key]
    return 2 * sum(key in odd for key in filled) < len(filled)


def are_clearly_labels(cells: Mapping[str, Sequence[str]]) -> bool:
    """One such column, or some that never vary, are as likely to be metadata."""
    varying = sum(len({_MARKS.get(_key(c)) for c in set(column)}) > 1 for column in cells.values())
    return varying > 1 or (len(cells) > 1 and any("/" in name for name in cells))


class Marks:
    def __init__(self, labels: Sequence[str], *, has_noes: bool) -> None:
        """Without any 0 in the file, an empty cell is what says no."""
        self._labels, self._has_noes = list(map(checked_label, labels)), has_noes
        self.read = lru_cache(maxsize=4096)(self._read)

    def _read(self, cells: tuple[str, ...]) -> tuple[Paths | None, Paths]:
        """The labels, which are None where the row says nothing, and those not asked."""
        said: dict[bool | None, list[str]] = {True: [], False: [], None: []}
        for label, cell in zip(self._labels, cells, strict=True):
            if not is_mark(cell):
                raise Refusal(
                    f"the column “{label}” is read as a label, but has “{cell[:40]}”. "
                    "Write 1 or 0 there, or take the column out of the labels."
                )
            said[_MARKS[_key(cell)]].append(label)
        if not said[True] and not said[False]:
            return None, ()
        implied = {_move_key(label) for label in said[True] if split_path(label)[1]}
        labels = tuple(label for label in said[True] if name_key(label) not in implied)
        denied = set(map(name_key, said[False])) - implied
        not_asked = tuple(
            label
            for label in (said[None] if self._has_noes else ())
            if name_key(label) not in implied and _move_key(label) not in denied
        )
        return labels, not_asked


def _move_key(label: str) -> str:
    return name_key(join_path(split_path(label)[0]))
