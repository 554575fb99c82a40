"""The exchange records that every format reads into and writes from.

Offsets are Unicode code points into the document's text, end exclusive. Labels are paths, as
`label_paths` writes them.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from annotation_app.formats.notes import Notes
from annotation_app.formats.schema import Schema

Split = Literal["sentences", "paragraphs", "documents"]
Paths = tuple[str, ...]

PSEUDONYMOUS = "pseudonymous"
"""The `source` of an answer that was exported under another name than its annotator's."""
AUTO = "auto"
MACHINE_SOURCES = ("model", AUTO)
"""A unit's `source` where its labels are nobody's answer: a best guess, or an auto-code."""


class Span(NamedTuple):
    start: int
    end: int
    label: str


def moved(spans: Iterable[Span], by: int) -> list[Span]:
    return [Span(span.start + by, span.end + by, span.label) for span in spans]


class LayerRecord(NamedTuple):
    """What is said about one unit in one layer. The fields mean what they do in `UnitRecord`."""

    kind: str | None
    """None where a file does not tell: labels and scales are accepted and rejected alike."""
    labels: Paths | None = None
    """None for spans and for a partial answer. A scale has one, or none where it is tied."""
    not_asked: Paths = ()
    disputed: Paths = ()
    accepted: Paths = ()
    rejected: Paths = ()
    spans: tuple[Span, ...] = ()
    disputed_spans: tuple[Span, ...] = ()

    def affirmed(self) -> Paths:
        return self.labels or self.accepted or tuple(span.label for span in self.spans)


@dataclass(slots=True)
class UnitRecord:
    start: int
    end: int
    labels: tuple[str, ...] | None = None
    """None without a complete answer; empty when no label applies."""
    not_asked: tuple[str, ...] = ()
    """Labels, of units or of spans, about which the answer says nothing."""
    disputed: tuple[str, ...] = ()
    skipped: bool = False
    suggested: tuple[str, ...] = ()
    scores: dict[str, float] | None = None
    provenance: dict[str, Any] = field(default_factory=dict)
    """Where the answer came from. `source`, `flagged`, `comment` and `via` are read back."""
    accepted: Paths = ()
    rejected: Paths = ()
    """With `accepted`, in place of `labels`: a partial answer, silent on all other labels."""
    layers: Mapping[str, LayerRecord] | None = None
    """The further layers that were asked, by name."""
    answered: bool = False
    """It has no `labels`, which were only checked, and yet a complete answer in other layers."""

    @property
    def complete(self) -> bool:
        return self.labels is not None or self.answered

    @property
    def partial(self) -> bool:
        said = self.accepted or self.rejected or self.disputed or self.layers
        return bool(said) and not self.complete

    def has_tie(self) -> bool:
        """Except in the first spans layer, whose spans are the record's."""
        layers = self.layers.values() if self.layers else ()
        return bool(self.disputed) or any(one.disputed or one.disputed_spans for one in layers)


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
    scales: dict[str, Paths] = field(default_factory=dict)
    """Each scale's points, lowest first."""


@dataclass(frozen=True)
class Columns:
    """What each column of a table is for. Columns that are not named here become metadata."""

    text: str = ""
    """Where it is empty, it is proposed, and so is what else is not named."""
    id: str | None = None
    annotator: str | None = None
    labels: str | None = None
    """Holds label paths, or only the moves where `steps` is named."""
    steps: str | None = None
    marks: Sequence[str] = ()
    """Each is one label, named by its header, with 1 or 0. `*` stands for all such columns."""
    ignore: Sequence[str] = ()
    """Left out of the metadata."""

    def single(self) -> tuple[str | None, ...]:
        return self.text, self.id, self.annotator, self.labels, self.steps

    def named(self) -> list[str]:
        return [*filter(None, self.single()), *self.marks, *self.ignore]


@dataclass(frozen=True)
class ReadOptions:
    """The user's corrections to how a file is read; None leaves it to the reader."""

    encoding: str | None = None
    columns: Columns | None = None
    known_labels: frozenset[str] = frozenset()
    """Keys of the project's names and paths, which tell what a comma in a label cell means."""
    format: str | None = None
    """Of a JSON file or a table, in place of the one that is recognised."""
    sheet: str | None = None
    streamed: bool = False
    """Line formats are read in pieces, and their encoding is detected from their start."""
    split: Split = "sentences"
    """For a format whose answers are about any stretch of text."""
    notes: Notes = field(default_factory=Notes, compare=False)


@dataclass(frozen=True)
class WriteOptions:
    """What a writer needs beforehand, because a header goes out first."""

    meta_keys: Sequence[str] = ()
    provenance_keys: Sequence[str] = ()
    layers: Mapping[str, str] = field(default_factory=dict)
    """The kind of each further layer, by name."""
    answered_only: bool = False
    """Unanswered units may be left out."""
    schema: Schema = ()
    """Every label that a record may have."""
    annotators: Sequence[str] = ()
    """Everyone whom a record may name. Empty for final labels."""
    notes: Notes = field(default_factory=Notes, compare=False)
