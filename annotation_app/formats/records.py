"""The exchange records that every format reads into and writes from.

Offsets are Unicode code points into the document's text, end exclusive. Labels are paths, as
`label_paths` writes them.
"""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Split = Literal["sentences", "paragraphs", "documents"]


class Span(NamedTuple):
    start: int
    end: int
    label: str


@dataclass(slots=True)
class UnitRecord:
    start: int
    end: int
    labels: tuple[str, ...] | None = None
    """None while the unit is unanswered; empty when no label applies."""
    not_asked: tuple[str, ...] = ()
    """Labels, of units or of spans, about which the answer says nothing."""
    disputed: tuple[str, ...] = ()
    skipped: bool = False
    suggested: tuple[str, ...] = ()
    scores: dict[str, float] | None = None
    provenance: dict[str, Any] = field(default_factory=dict)
    """Where the answer came from, such as the time taken. Only `source` is read back."""


@dataclass(slots=True)
class Record:
    """A document, with at most one annotator's answers."""

    text: str
    id: str | None = None
    annotator: str | None = None
    meta: dict[str, Any] = field(default_factory=dict)
    units: list[UnitRecord] | None = None
    """None where the text is still to be split."""
    spans: list[Span] = field(default_factory=list)
    disputed_spans: list[Span] = field(default_factory=list)
    span_scores: dict[Span, float] = field(default_factory=dict)
    """A model's confidence in its spans."""
    place: str = ""
    """Where it was read, for messages: `ads.csv, row 12`."""
    origin: tuple[str, int, int] | None = None
    """For a row of an exported table: the document, start and end of the unit that it shows."""


@dataclass(frozen=True)
class Columns:
    """What each column of a table is for. Columns that are not named here become metadata."""

    text: str
    id: str | None = None
    annotator: str | None = None
    labels: str | None = None
    """Holds label paths, or only the moves where `steps` is named."""
    steps: str | None = None


@dataclass(frozen=True)
class ReadOptions:
    """The user's corrections to how a file is read; None leaves it to the reader."""

    encoding: str | None = None
    columns: Columns | None = None
    known_labels: frozenset[str] = frozenset()
    """Keys of the project's names and paths, which tell what a comma in a label cell means."""
