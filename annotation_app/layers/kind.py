"""What the rest of the app needs from a kind of layer."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from annotation_app.codebook import LayerLabels
from annotation_app.formats.records import Record, UnitRecord
from annotation_app.intake import FileAnswer

Value = dict[str, Any]
"""One layer's part of a stored answer."""

Exporter = Callable[[Record, UnitRecord], None]

ReadingT = TypeVar("ReadingT", bound=Hashable)
FinalT = TypeVar("FinalT", bound=Hashable)


class LayerKind(Protocol[ReadingT, FinalT]):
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

    def exporter(self, final: FinalT, layer: LayerLabels) -> Exporter:
        """A function that adds the result to a unit's record. Equal results share one."""

    def imported(self, answer: FileAnswer, ids: Mapping[str, int]) -> Value:
        """The value for a file's answer, given the id of each label path."""
