"""Shares out the seats of a round with quotas. Callers hold the project's lock.

Left to take seats as they come, the first two people would do all the double coding between
them, and the third would be left with units that nobody else has room for.
"""

import random
from collections.abc import Sequence

from annotation_app.database import chunks
from annotation_app.models import Annotator, Assignment, Project, Round, SeenUnit, State
from annotation_app.queries.pool import CHECKS
from annotation_app.queries.queue import free_seats
from annotation_app.queries.rounds import is_absent, room_left


def deal(project: Project, plan: Round, asking: int | None = None) -> dict[int, int]:
    """The person who is asking gets a batch. Any other seat goes to whoever has the most room,
    which leaves the fewest units without a second person at the end.

    Returns the room that people still have. A seat that nobody can take waits for the next round.
    """
    rooms = room_left(plan)
    undealt = Assignment.objects.filter(project=project, state=State.OPEN, dealt_to=None)
    seats = list(undealt.order_by("id").values_list("id", "unit", "question")) if rooms else []
    hands: dict[int, list[int]] = {}
    barred: set[tuple[int, int, int | None]] = set()
    for some in chunks(seats, 900):
        if not rooms:
            break
        barred |= _barred([unit for _, unit, _ in some])
        for seat, unit, question in some:
            able = [p for p in rooms if barred.isdisjoint([(unit, p, None), (unit, p, question)])]
            if able:
                first = asking if len(hands.get(asking or 0, ())) < project.batch_size else None
                person = max(able, key=lambda p: (p == first, rooms[p], random.random()))
                hands.setdefault(person, []).append(seat)
                barred.add((unit, person, question))
                rooms[person] -= 1
                if not rooms[person]:
                    del rooms[person]
    for person, hand in hands.items():
        _give(hand, person)
    return rooms


def undeal(project: Project, annotator_id: int | None = None) -> None:
    seats = Assignment.objects.filter(project=project, state=State.OPEN, dealt_to__isnull=False)
    (seats.filter(dealt_to=annotator_id) if annotator_id else seats).update(dealt_to=None)
    project.annotators.update(queue_cursor=0)


def take_over(project: Project, plan: Round, annotator: Annotator) -> bool:
    """For someone who has finished: a batch of an absent colleague's seats, or else of their room
    for more, less what the new units' other seats need."""
    rooms, limits, size = room_left(plan), plan.limits, project.batch_size
    for other in project.annotators.filter(id__in=limits).exclude(pk=annotator.id):
        if is_absent(other, plan):
            seats = free_seats(project, annotator, size, dealt_to=other.id)
            if count := len(seats) or min(rooms.get(other.id, 0) // plan.overlap, size):
                _give([seat.id for seat in seats], annotator.id)
                limits[other.id] -= count
                limits[annotator.id] += count
                plan.quotas = {str(person): quota for person, quota in limits.items()}
                plan.save(update_fields=["quotas"])
                return True
    return False


def _give(seats: Sequence[int], annotator_id: int) -> None:
    for some in chunks(seats, 900):
        Assignment.objects.filter(id__in=some).update(dealt_to=annotator_id)
    Annotator.objects.filter(pk=annotator_id).update(queue_cursor=0)


def _barred(units: list[int]) -> set[tuple[int, int, int | None]]:
    """The unit, the person, and the question that they cannot be asked; None for any."""
    at_units = Assignment.objects.filter(unit__in=units)
    theirs = at_units.exclude(state__in=[State.OPEN, State.LAPSED, State.WITHDRAWN])
    # Bulk work that only accepts a label has no question, and bars nothing.
    theirs = theirs.exclude(CHECKS, question=None)
    return {
        *theirs.values_list("unit", "annotator", "question"),
        *at_units.filter(state=State.OPEN).values_list("unit", "dealt_to", "question"),
        *(
            (u, p, None)
            for u, p in SeenUnit.objects.filter(unit__in=units).values_list("unit", "annotator")
        ),
    }
