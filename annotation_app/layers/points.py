"""A unit's answers taken apart, label by label and span by span, and put together again."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from annotation_app.codebook import LayerLabels
from annotation_app.layers import KINDS
from annotation_app.layers.kind import Value
from ml_service.answers import Marked


@dataclass(frozen=True, slots=True)
class Point:
    """A label or a span that someone gave."""

    mark: Marked
    yes: tuple[int, ...]
    no: tuple[int, ...]
    """Places among the answers. Whoever was not asked is in neither."""
    majority: bool
    agreed: bool
    kept: bool | None
    """By the resolution, or else because it is agreed. None while it is still to be decided."""

    @property
    def label(self) -> int:
        return self.mark[2]


def points_of(readings: Sequence[Any], resolution: Any, layer: LayerLabels) -> list[Point]:
    """A reading, like the resolution, is None where this layer was not asked."""
    kind = KINDS[layer.kind]
    marks = {place: kind.marks(each) for place, each in enumerate(readings) if each}
    resolved = kind.marks(resolution) if resolution else frozenset()
    if len(set(marks.values())) > 1:
        standing = kind.marks(kind.decide([r for r in readings if r], None, layer).verdict())
    else:
        standing = next(iter(marks.values()), frozenset())
    points = []
    for mark in resolved.union(*marks.values()):
        yes = tuple(place for place in marks if mark in marks[place])
        no = tuple(p for p in marks if p not in yes and mark[2] not in readings[p].unknown)
        agreed = mark in standing and not no
        kept = mark in resolved if resolution and mark[2] not in resolution.unknown else None
        points.append(
            Point(
                mark,
                yes,
                no,
                mark in standing,
                agreed,
                kept if kept is not None else agreed or None,
            )
        )
    return points


def settlement(
    readings: Sequence[Any],
    kept: Collection[Marked],
    layer: LayerLabels,
    left_open: Collection[int] = (),
) -> Value:
    """The resolution that keeps just these. It says no more than the annotators did about a label
    that none of them was asked."""
    given = [reading for reading in readings if reading]
    unasked = frozenset.intersection(*(each.unknown for each in given)) if given else frozenset()
    points = points_of(readings, None, layer)
    refused = [p.mark for p in points if p.mark not in kept and p.label not in left_open]
    still_open = (unasked - {label for *_, label in kept}) | set(left_open)
    return KINDS[layer.kind].settled(kept, refused, still_open)
