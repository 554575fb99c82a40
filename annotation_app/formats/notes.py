"""What a reader or a writer could not carry over, and what it had to decide for itself."""

from dataclasses import dataclass, field
from typing import Literal

PLACES_KEPT = 10


@dataclass
class Note:
    kind: Literal["loss", "remark"]
    text: str
    count: int = 0
    places: list[str] = field(default_factory=list)
    """The first few."""

    def __str__(self) -> str:
        more = ", …" * (len(self.places) == PLACES_KEPT)
        where = f" ({'; '.join(self.places)}{more})" if self.places else ""
        return f"{'Left out: ' * (self.kind == 'loss')}{self.text}: {self.count:,}{where}"


class Notes:
    """It fills up as the records are read or written. A text is a plural that follows a count."""

    def __init__(self) -> None:
        self._notes: dict[tuple[str, str], Note] = {}

    def lose(self, text: str, place: str = "", count: int = 1) -> None:
        """Such as “relations between spans”."""
        self._add(Note("loss", text), place, count)

    def remark(self, text: str, place: str = "", count: int = 1) -> None:
        """Such as “spans whose offsets were read as UTF-16”."""
        self._add(Note("remark", text), place, count)

    def listed(self) -> list[Note]:
        """Losses first."""
        return sorted(self._notes.values(), key=lambda note: note.kind)

    def _add(self, new: Note, place: str, count: int) -> None:
        if count:
            note = self._notes.setdefault((new.kind, new.text), new)
            note.count += count
            if place and len(note.places) < PLACES_KEPT and place not in note.places:
                note.places.append(place)
