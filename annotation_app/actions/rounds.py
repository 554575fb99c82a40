"""Starts rounds, changes the plan of the current one, and hands on an absent person's work."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from annotation_app.access import Visit
from annotation_app.actions.batches import withdraw_untouched
from annotation_app.actions.dealing import undeal
from annotation_app.actions.seats import release
from annotation_app.actions.suggestions import suggestions_for
from annotation_app.database import insert_rows, locked, refresh_statistics
from annotation_app.errors import Conflict, Refusal
from annotation_app.index import index_of
from annotation_app.models import Assignment, Origin, Outcome, Project, Purpose, Round, State
from annotation_app.queries.pool import COMPLETE, reserved
from annotation_app.queries.rounds import current_round, seats_for, taken_in

PLAN = ("overlap", "share", "share_overlap", "absence_days")


def start_round(*, visit: Visit, number: int, **changes: Any) -> None:
    """The plan is the last round's, except for its people and for what is changed."""
    with locked(visit.project.id) as project:
        last = current_round(project)
        if number != last.number + 1:
            raise Conflict(f"The project is in round {last.number}. Nothing was changed.")
        plan = project.rounds.create(
            number=number,
            after_annotation=project.last_annotation,
            **{name: getattr(last, name) for name in PLAN},
        )
        Assignment.objects.filter(project=project, state=State.CLAIMED).update(round=plan)
        project.cases.filter(outcome=Outcome.PARKED).update(outcome=Outcome.OPEN, round=plan)
        _apply(visit, project, plan, **changes)
    refresh_statistics(Assignment)


def change_round(*, visit: Visit, number: int, **changes: Any) -> None:
    with locked(visit.project.id) as project:
        _apply(visit, project, _current(project, number), **changes)
    refresh_statistics(Assignment)


def hand_on(*, visit: Visit, number: int, annotator: int, to: Sequence[int]) -> None:
    """What is left of their quota is shared evenly among the others, who join the round."""
    with locked(visit.project.id) as project:
        plan = _current(project, number)
        heirs = sorted(set(to) - {annotator})
        if not heirs:
            raise Refusal("Choose someone else to take the work.")
        _require_coders(project, heirs)
        everyone = project.annotators.filter(codes=True).values_list("id", flat=True)
        quotas = plan.quotas or {str(coder): None for coder in everyone}
        if str(annotator) not in quotas:
            raise Refusal("That person has no work in this round.")
        if plan.limits:
            done = taken_in(plan, (State.ANSWERED,))[annotator]
            left, quotas[str(annotator)] = max(plan.limits[annotator] - done, 0), done
            for place, heir in enumerate(heirs):
                extra = left // len(heirs) + (place < left % len(heirs))
                quotas[str(heir)] = quotas.get(str(heir), 0) + extra
        else:
            del quotas[str(annotator)]
            quotas |= {str(heir): None for heir in heirs}
        plan.quotas = quotas
        plan.save()
        release(Assignment.objects.filter(annotator=annotator))
        undeal(project)
        details = {"from": annotator, "to": heirs}
        project.log.create(by=visit.user.username, action="hand_on", details=details)


def _current(project: Project, number: int) -> Round:
    plan = current_round(project)
    if plan.number != number:
        raise Conflict(f"Only the current round can be changed, which is round {plan.number}.")
    return plan


def _apply(
    visit: Visit, project: Project, plan: Round, *, top_up: bool = False, **changes: Any
) -> None:
    before = (plan.overlap, plan.share, plan.share_overlap)
    if regrouped := "people" in changes:
        plan.quotas = _quotas(project, changes.pop("people"))
    for name, value in changes.items():
        setattr(plan, name, value)
    needed = max(plan.overlap, plan.share_overlap if plan.share else 0)
    changed = before != (plan.overlap, plan.share, plan.share_overlap)
    if (changed or regrouped) and plan.quotas is not None and len(plan.quotas) < needed:
        raise Refusal(
            f"Units are to get {needed} annotators, and the round has {len(plan.quotas)}."
        )
    plan.save()
    project.overlap, project.pool_top_key = plan.overlap, 1
    project.save(update_fields=["overlap", "pool_top_key"])
    if changed:
        withdraw_untouched(project=project)
    if plan.quotas is not None:
        claims = Assignment.objects.filter(project=project).exclude(annotator__in=plan.quotas)
        release(claims)
    undeal(project)
    added = _top_up(project, plan) if top_up else 0
    details = {name: getattr(plan, name) for name in ("number", "quotas", *PLAN)}
    project.log.create(
        by=visit.user.username, action="round", details=details | {"topped_up": added}
    )


def _quotas(project: Project, people: Sequence[Mapping[str, Any]] | None) -> dict[str, Any] | None:
    if people is None:
        return None
    quotas = {str(person["annotator"]): person.get("quota") for person in people}
    if len({quota is None for quota in quotas.values()}) > 1:
        raise Refusal("Give everyone in the round a number of units, or nobody.")
    _require_coders(project, [person["annotator"] for person in people])
    return quotas


def _require_coders(project: Project, ids: Sequence[int]) -> None:
    if project.annotators.filter(id__in=ids, codes=True).count() < len(set(ids)):
        raise Refusal("Only members who code can be given work.")


def _top_up(project: Project, plan: Round) -> int:
    """Seats that bring the units answered so far up to this round's overlap."""
    index = index_of(project)
    answers, units = index.answers, index.units
    complete = index.complete
    waiting = Assignment.objects.filter(
        COMPLETE, project=project, state__in=[State.OPEN, State.CLAIMED]
    )
    rows = units.rows_of(list(waiting.values_list("unit", flat=True)))
    have = index.count_by_unit(complete) + np.bincount(rows, minlength=len(units))
    by_hand = index.units_with(complete & (answers["bulk_edit"] == 0))
    by_hand[rows] = True
    by_hand &= ~index.resolved
    missing = {
        unit: short
        for unit, count in zip(units.ids[by_hand].tolist(), have[by_hand].tolist(), strict=True)
        if (short := seats_for(plan, unit, project.seed) - count) > 0
    }
    in_reserve = set(units.ids[reserved(project, index)].tolist())
    shown = suggestions_for(dict.fromkeys(missing.keys() - in_reserve), None)
    seats = [
        (
            unit,
            str(Purpose.REFERENCE if unit in in_reserve else Purpose.ORDINARY),
            shown[unit].id if unit in shown else None,
        )
        for unit, count in missing.items()
        for _ in range(count)
    ]
    insert_rows(
        Assignment,
        ["unit_id", "purpose", "suggestion_id"],
        seats,
        project_id=project.id,
        round_id=plan.id,
        origin=Origin.SENT,
        state=State.OPEN,
    )
    return len(seats)
