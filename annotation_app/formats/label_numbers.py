"""Numbers the labels of a file, whatever their spelling."""

from collections.abc import Iterable

from annotation_app.formats.label_paths import join_path, name_key, split_path


class LabelNumbers:
    def __init__(self, paths: Iterable[str]) -> None:
        self.names: list[str] = []
        self.parents: dict[int, int | None] = {}
        self._known: dict[tuple[int | None, str], int] = {}
        self.of_path = {}
        for path in sorted(set(paths)):
            move_name, step = split_path(path)
            move = self._number(move_name, None)
            self.of_path[path] = self._number(step, move) if step else move

    def _number(self, name: str, move: int | None) -> int:
        if (move, name_key(name)) not in self._known:
            self._known[move, name_key(name)] = len(self.names)
            self.parents[len(self.names)] = move
            self.names.append(join_path(name) if move is None else f"{self.names[move]}/{name}")
        return self._known[move, name_key(name)]

    def numbers(self, paths: Iterable[str]) -> frozenset[int]:
        """Leaves out those that the file never gives."""
        found = (self.of_path[path] if path in self.of_path else self._find(path) for path in paths)
        return frozenset(number for number in found if number is not None)

    def _find(self, path: str) -> int | None:
        move_name, step = split_path(path)
        move = self._known.get((None, name_key(move_name)))
        return self._known.get((move, name_key(step))) if step and move is not None else move
