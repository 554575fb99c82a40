"""The plan of the current round, and how far each person has come in every round."""

from collections import Counter
from datetime import timedelta
from typing import Any

import numpy as np
from django.db.models import Case, Count, Exists, F, OuterRef, QuerySet, When
from django.db.models.lookups import LessThan
from django.utils import timezone

from annotation_app.database import Slot, prepared
from annotation_app.index import index_of
from annotation_app.models import Annotation, Annotator, Assignment, Project, Round, State
from ml_service.data import Indices


@prepared
def _latest() -> QuerySet[Round]:
    return Round.objects.filter(project=Slot("project")).order_by("-number")[:1]


def current_round(project: Project) -> Round:
    return _latest().rows(project=project.id)[0]


def round_numbers(project: Project, annotation_ids: Indices) -> Indices:
    starts = list(project.rounds.order_by("number").values_list("after_annotation", flat=True))
    return np.searchsorted(starts, annotation_ids)


def seats_for(plan: Round, unit_id: Any, seed: int) -> Any:
    """For one id, or an array of them."""
    if not plan.share:
        return plan.overlap
    extra = max(plan.share_overlap - plan.overlap, 0)
    return plan.overlap + extra * (_spread(unit_id, seed) < int(plan.share * 2**32))


def seats_for_each_unit(plan: Round, seed: int) -> Case:
    """The same in SQL."""
    in_share = LessThan(_spread(F("id"), seed), int(plan.share * 2**32))
    return Case(When(in_share, then=max(plan.overlap, plan.share_overlap)), default=plan.overlap)


def _spread(unit_id: Any, seed: int) -> Any:
    """Multiples of the golden ratio spread a share evenly, and never change for a unit."""
    return (unit_id + seed % 2**20) * 2_654_435_769 % 2**32


def taken_in(plan: Round, states: tuple[State, ...]) -> Counter[int]:
    """Each person's seats in these states. Imports and bulk work are no part of a quota."""
    in_bulk = Annotation.objects.filter(assignment=OuterRef("pk"), bulk_edit__isnull=False)
    seats = Assignment.objects.filter(
        ~Exists(in_bulk), project=plan.project_id, round=plan, state__in=states, source=None
    )
    return Counter(dict(seats.values_list("annotator").annotate(Count("id"))))


def room_left(plan: Round) -> dict[int, int]:
    """How many more seats can be dealt to each person who has room for any."""
    coders = Annotator.objects.filter(project=plan.project_id, codes=True, id__in=plan.limits)
    dealt = Assignment.objects.filter(project=plan.project_id, state=State.OPEN)
    load = taken_in(plan, (State.CLAIMED, State.ANSWERED))
    load.update(dict(dealt.values_list("dealt_to").annotate(Count("id"))))
    limits = plan.limits
    rooms = {coder.id: limits[coder.id] - load[coder.id] for coder in coders}
    return {coder: room for coder, room in rooms.items() if room > 0}


def is_absent(annotator: Annotator, plan: Round) -> bool:
    last_sign = max(annotator.lease_until or plan.created_at, plan.created_at)
    days = plan.absence_days
    return days is not None and timezone.now() - last_sign > timedelta(days=days)


def rounds_of(project: Project) -> list[dict[str, Any]]:
    """Counts of work only, oldest first."""
    index, rounds = index_of(project), list(project.rounds.order_by("number"))
    answered = index.complete
    first = np.unique(index.answers["assignment"], return_index=True)[1]
    first = first[
        np.isin(index.answers["assignment"][first], index.answers["assignment"][answered])
    ]
    numbers = round_numbers(project, index.answers["id"][first])
    people = list(project.annotators.order_by("id"))
    found = []
    for plan, following in zip(rounds, [*rounds[1:], None], strict=True):
        done, current = taken_in(plan, (State.ANSWERED,)), following is None
        answers = np.unique(index.rows[first[numbers == plan.number]], return_counts=True)[1]
        taking_part = [
            person
            for person in people
            if done[person.id]
            or (
                plan.includes(person.id) and (plan.quotas is not None or (current and person.codes))
            )
        ]
        found.append(
            vars(plan)
            | {
                "ended_at": following and following.created_at,
                "everyone": plan.quotas is None,
                "units": len(answers),
                "double_coded": int((answers > 1).sum()),
                "people": [_part(person, plan, done[person.id], current) for person in taking_part],
            }
        )
    return found


def _part(person: Annotator, plan: Round, done: int, current: bool) -> dict[str, Any]:
    quota, included = plan.limits.get(person.id), plan.includes(person.id)
    owes = current and included and (quota is None or done < quota)
    return {
        "annotator": person.id,
        "name": person.name,
        "included": included,
        "quota": quota,
        "answered": done,
        "last_active": person.lease_until and min(person.lease_until, timezone.now()),
        "practising": owes and person.practice_after is not None and not person.cleared,
        "absent": owes and (not person.codes or is_absent(person, plan)),
    }
