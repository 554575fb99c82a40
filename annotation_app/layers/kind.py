"""What the rest of the app needs from a kind of layer."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Any, Literal, Protocol, TypeVar

from annotation_app.codebook import LayerLabels
from annotation_app.formats.records import LayerRecord
from ml_service.answers import Marked

Value = dict[str, Any]
"""One layer's part of a stored answer."""

Form = Literal["labels", "spans", "scale"]

ReadingT = TypeVar("ReadingT", bound=Hashable)
FinalT = TypeVar("FinalT", bound=Hashable)


class LayerKind(Protocol[ReadingT, FinalT]):
    @property
    def form(self) -> Form:
        """What files, edits to the schema and measures of agreement take it for."""

    def clean(self, value: Value, layer: LayerLabels, unit: range, version: int) -> Value:
        """What to store for a client's value. Raises `Refusal` where it does not fit."""

    def labels_in(self, value: Value) -> list[int]: ...

    def updated(self, value: Value, layer: LayerLabels) -> Value:
        """A stored answer or suggestion in terms of today's labels, for a client."""

    def read(self, value: Value, layer: LayerLabels, version: int) -> ReadingT:
        """What a value that was stored under an earlier schema version says today."""

    def decide(
        self, answers: Sequence[ReadingT], resolution: ReadingT | None, layer: LayerLabels
    ) -> FinalT: ...

    def marks(self, reading: ReadingT) -> frozenset[Marked]:
        """What it says yes to. A label of the whole unit starts and ends at 0."""

    def settled(
        self,
        kept: Collection[Marked],
        refused: Collection[Marked],
        left_open: Collection[int],
        layer: LayerLabels,
    ) -> Value:
        """A resolution's value, which says nothing about the labels that are left open."""

    def likeness(self, given: ReadingT, right: ReadingT, layer: LayerLabels) -> float | None:
        """From 0 to 1. None where the schema has outgrown the right answer."""

    def exported(self, final: FinalT, layer: LayerLabels) -> LayerRecord:
        """The result in a file's terms."""

    def imported(self, part: LayerRecord, ids: Mapping[str, int]) -> Value:
        """The value for what a file says in this layer, given the id of each label path."""


def left_open(part: LayerRecord, ids: Mapping[str, int]) -> Value:
    """A label that the project lacks needs no mark: added later, it is not asked anyway."""
    not_asked = sorted({ids[path] for path in part.not_asked if path in ids})
    return {"not_asked": not_asked} if not_asked else {}
