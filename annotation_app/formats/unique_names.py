"""Stand-ins for names that a format cannot hold as they are."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)


class UniqueNames(Generic[K]):
    """No two differ only in letter case, which some file systems ignore."""

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self.given: dict[K, str] = {}
        self._taken = Counter(name.casefold() for name in reserved)

    def give(self, key: K, wanted: str) -> str:
        if key not in self.given:
            name = wanted
            while name.casefold() in self._taken:
                self._taken[wanted.casefold()] += 1
                name = f"{wanted}_{self._taken[wanted.casefold()]}"
            self._taken[name.casefold()] = 1
            self.given[key] = name
        return self.given[key]
