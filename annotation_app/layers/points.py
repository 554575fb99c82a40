"""A unit's answers taken apart, label by label and span by span, and put together again."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from annotation_app.codebook import LayerLabels
from annotation_app.layers import KINDS
from annotation_app.layers.kind import Value
from ml_service.answers import Marked


class Point(NamedTuple):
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
    given = [each for each in readings if each]
    # Where everyone was asked everything, counting says what the rule for final labels would.
    uneven = any(each.unknown for each in given)
    standing = kind.marks(kind.decide(given, None, layer).verdict()) if uneven else None
    points = []
    for mark in resolved.union(*marks.values()):
        yes = tuple(place for place in marks if mark in marks[place])
        no = tuple(p for p in marks if p not in yes and mark[2] not in readings[p].unknown)
        majority = len(yes) > len(no) if standing is None else mark in standing
        agreed = majority and not no
        decided = resolution and mark[2] not in resolution.unknown
        kept = mark in resolved if decided else agreed or None
        points.append(Point(mark, yes, no, majority, agreed, kept))
    return [_as_sure_as_its_steps(point, points, layer) for point in points] if uneven else points


def _as_sure_as_its_steps(point: Point, points: list[Point], layer: LayerLabels) -> Point:
    """Someone who only rejected a step has not agreed to the move that came with it."""
    steps = [each for each in points if layer.parents[each.label] == point.label]
    objecting = {place for step in steps for place in step.no} - set(point.yes)
    if point.mark[1] or not (point.agreed and objecting) or any(step.agreed for step in steps):
        return point
    kept = None if any(step.kept is None for step in steps) else point.kept
    return point._replace(majority=any(step.majority for step in steps), agreed=False, kept=kept)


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
    return KINDS[layer.kind].settled(kept, refused, still_open, layer)
