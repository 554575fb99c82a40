"""What a report says, apart from how a file shows it. All of its text is plain text."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from ml_service.data import Estimate

Cell = str | int | float | Estimate | None
Style = Literal["text", "count", "plain", "tenths", "decimal", "precise", "share"]
GapState = Literal["outdated", "unfinished", "missing", "unused"]
"""From the most pressing to the least."""


@dataclass(frozen=True)
class Column:
    title: str
    style: Style = "text"


@dataclass(frozen=True)
class Table:
    name: str
    """Its sheet's, so it is short and holds nothing that a user wrote."""
    caption: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    printed: int | None = None
    """The most rows that belong on paper. The workbook has them all."""

    def estimates(self, column: int) -> list[Estimate]:
        return [cell for row in self.rows if isinstance(cell := row[column], Estimate)]


@dataclass(frozen=True)
class Chart:
    """Estimates with their intervals. It repeats a table's column, so only the HTML has it."""

    caption: str
    style: Style
    rows: Sequence[tuple[str, Estimate]]
    guides: Sequence[float] = ()


@dataclass(frozen=True)
class Gap:
    state: GapState
    message: str
    page: str
    """The project's page on which it can be mended."""


@dataclass(frozen=True)
class Claim:
    """Sentences for the methods paragraph. They come from the code that makes their tables."""

    text: str


Block = str | Table | Chart | Gap
Part = Block | Claim


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Report:
    title: str
    made_on: date
    notices: Sequence[str]
    """What a reader must know before any figure."""
    methods: str
    sections: Sequence[Section]
    withheld: int
    names_in_text: Sequence[str]
    """Under pseudonyms, the names that the team's own wording may still give away."""

    @property
    def tables(self) -> list[Table]:
        return [b for section in self.sections for b in section.blocks if isinstance(b, Table)]

    @property
    def gaps(self) -> list[tuple[str, Gap]]:
        return [(s.title, b) for s in self.sections for b in s.blocks if isinstance(b, Gap)]
