"""Draws disagreements for a meeting, and records reasons and outcomes."""

import random
from typing import Any

import numpy as np

from annotation_app.access import Visit
from annotation_app.actions.disclosure import record_seen
from annotation_app.actions.guidelines import save_guidelines
from annotation_app.actions.members import name_in_project
from annotation_app.actions.resolutions import add_resolutions, escalate
from annotation_app.actions.seats import release
from annotation_app.actions.showing import show_units
from annotation_app.codebook import LayerLabels
from annotation_app.database import locked
from annotation_app.errors import Conflict, Forbidden, NotFound, Refusal
from annotation_app.index import index_of
from annotation_app.layers import form_of
from annotation_app.layers.kind import Value
from annotation_app.layers.points import Point, settlement
from annotation_app.models import Case, Outcome, Project, Reason, Role, State
from annotation_app.queries.browsing import CorpusView
from annotation_app.queries.discussions import cases_in, drawable
from annotation_app.queries.disputes import Disputes
from annotation_app.queries.guidelines import guideline_text
from annotation_app.queries.rounds import current_round
from annotation_app.rule_text import with_rule
from ml_service.answers import Marked

MOST_SHOWN = 50


def show_discussion(*, visit: Visit, label: int) -> dict[str, Any]:
    """Open cases first, then the latest others."""
    disputes = Disputes(CorpusView(visit, shared=True))
    label = disputes.view.layer_of(label).successors[label]
    cases = cases_in(disputes.view).get(label, [])
    cases.sort(key=lambda case: (0, case.id) if case.outcome == Outcome.OPEN else (1, -case.id))
    cases = cases[:MOST_SHOWN]
    rows = disputes.index.units.rows_of(dict.fromkeys(case.unit_id for case in cases))
    units = {unit["id"]: unit for unit in show_units(disputes, rows)}
    reasons = Reason.objects.filter(case__in=cases).select_related("author").order_by("id")
    return {
        "label": label,
        "more": len(drawable(disputes, label)) if visit.reviews else None,
        "cases": [
            vars(case)
            | {"unit": units[case.unit_id], "round": case.round.number}
            | {"reasons": [reason for reason in reasons if reason.case_id == case.id]}
            for case in cases
            if case.unit_id in units
        ],
    }


def draw_cases(*, visit: Visit, label: int, count: int) -> None:
    disputes = Disputes(CorpusView(visit))
    label = disputes.view.layer_of(label).successors[label]
    units = disputes.index.units.ids[drawable(disputes, label)].tolist()
    if not units:
        raise Conflict(
            "No disagreement about this label is left to draw. Those that are resolved, or on "
            "units that someone has still to answer, are left out."
        )
    with locked(visit.project.id) as project:
        home = {"project": project, "label_id": label, "round": current_round(project)}
        drawn = random.sample(units, min(count, len(units)))
        Case.objects.bulk_create([Case(unit_id=u, **home) for u in drawn], ignore_conflicts=True)


def give_reason(*, visit: Visit, case_id: int, text: str) -> None:
    """Replaces the author's earlier one. An empty text takes it back."""
    case = _case(CorpusView(visit, shared=True), case_id)
    with locked(visit.project.id) as project:
        author = name_in_project(project=project, user=visit.user)
        if text:
            case.reasons.update_or_create(author=author, defaults={"text": text})
        else:
            case.reasons.filter(author=author).delete()


def conclude(
    *, visit: Visit, case_id: int, outcome: str, follow: int | None = None, rule: str = ""
) -> None:
    """A rule or a settlement resolves the unit's label as the annotator `follow` answered it."""
    if outcome == Outcome.RULE and visit.role != Role.LEAD:
        raise Forbidden("Only a lead can add a rule to the guidelines.")
    if (outcome == Outcome.RULE) != bool(rule):
        raise Refusal("Write the rule if that is the outcome, and not otherwise.")
    index_of(visit.project)  # Most of the loading need not hold the lock.
    with locked(visit.project.id) as project:
        disputes = Disputes(CorpusView(visit))
        case = _case(disputes.view, case_id)
        if case.outcome not in (Outcome.OPEN, Outcome.PARKED):
            raise Conflict("This case has its outcome. The unit can be resolved anew.")
        if outcome == Outcome.ESCALATED:
            escalate(visit=visit, unit_id=case.unit_id, note="From a discussion.")
        elif outcome in (Outcome.RULE, Outcome.SETTLED):
            kept = _settle(project, disputes, case, follow, rule)
            if rule:
                _write_rule(project, disputes, case, rule, kept)
        case.times_parked += (outcome == Outcome.PARKED) - (case.outcome == Outcome.PARKED)
        case.outcome = outcome
        case.save()


def _case(view: CorpusView, case_id: int) -> Case:
    for cases in cases_in(view).values():
        for case in cases:
            if case.id == case_id:
                return case
    raise NotFound("This project has no such case.")


def _settle(
    project: Project, disputes: Disputes, case: Case, follow: int | None, note: str
) -> list[Marked]:
    """Returns what is kept of the case's label."""
    view, index = disputes.view, disputes.index
    ((row, places),) = list(disputes.by_unit(index.units.among([case.unit_id]))) or [(0, [])]
    people = [index.answers["annotator"][place] for place in places]
    if follow not in people:
        raise Refusal("Say whose answer to follow: one of those who answered the unit.")
    answer: dict[str, Value] = {}
    of_label: list[Marked] = []
    complete = True
    for layer, readings, points in disputes.layers(
        disputes.contents(places), disputes.resolution(row)
    ):
        decided = {point.mark: point.kept for point in points}
        if case.label_id in layer.successors:
            label = layer.successors[case.label_id]
            decided |= _following(people.index(follow), label, points, layer)
            of_label = [
                mark for mark in decided if decided[mark] and mark[2] in layer.family(label)
            ]
        kept = [mark for mark in decided if decided[mark]]
        left_open = {mark[2] for mark in decided if decided[mark] is None}
        complete &= not left_open
        answer[layer.key] = settlement(readings, kept, layer, left_open)
    reviewer = name_in_project(project=project, user=view.visit.user)
    version = view.codebook.version
    add_resolutions(project, reviewer, {case.unit_id: answer}, version, index.answers.last, note)
    if complete:
        project.escalations.filter(unit=case.unit_id).update(open=False)
    return of_label


def _following(
    person: int, label: int, points: list[Point], layer: LayerLabels
) -> dict[Marked, bool]:
    family, spans = layer.family(label), form_of(layer) == "spans"
    gave = any(point.label == label and person in point.yes for point in points)
    if gave and not spans:
        # A step brings its move, and where a unit has one label it rules out the others.
        family = family | {layer.parents[label] or label} if layer.multiple else set(layer.labels)
    return {point.mark: person in point.yes for point in points if point.label in family}


def _write_rule(
    project: Project, disputes: Disputes, case: Case, rule: str, kept: list[Marked]
) -> None:
    view, unit = disputes.view, case.unit
    layer, text = view.layer_of(case.label_id), case.unit.document.text
    spans = form_of(layer) == "spans"
    guidelines = with_rule(
        guideline_text(project, project.guideline_version),
        label=layer.paths[layer.successors[case.label_id]],
        rule=rule,
        example=text[unit.start : unit.end],
        marked=[text[start:end] for start, end, _ in sorted(kept)] if spans else bool(kept),
    )
    case.rule = rule
    case.guideline_version = save_guidelines(
        project=project,
        author=view.visit.user,
        text=guidelines,
        base_version=project.guideline_version,
        note=f"A rule on {layer.paths[layer.successors[case.label_id]]}"[:500],
    )
    # Everyone can now read the answer.
    project.known_answers.filter(unit=unit).delete()
    release(unit.assignments.all())
    unit.assignments.filter(state=State.OPEN).delete()
    example = np.asarray(view.index.units.ids == unit.id)
    for member in project.annotators.exclude(role=""):
        record_seen(project, member, view.index, example)
