"""Chooses the gold units and the practice set."""

import random
from typing import Any

import numpy as np

from annotation_app.access import Visit
from annotation_app.actions.disclosure import disclose_some
from annotation_app.actions.members import name_in_project
from annotation_app.actions.resolutions import add_resolutions
from annotation_app.actions.showing import show_units
from annotation_app.database import locked
from annotation_app.errors import Conflict, NotFound
from annotation_app.index import Mask
from annotation_app.layers.points import settlement
from annotation_app.models import Assignment, KnownAnswer, Project, State
from annotation_app.queries.browsing import CorpusView, Filter
from annotation_app.queries.disputes import Disputes
from annotation_app.queries.pool import has_room, reserved, waiting_units

MOST_ADDED = 1000


def add_known_answers(*, visit: Visit, use: str, wanted: Filter, count: int) -> dict[str, int]:
    """Draws `count` of the selection at random. The lead vouches for their final labels, which
    become their resolution unless they have one."""
    disputes = Disputes(CorpusView(visit))
    view, index = disputes.view, disputes.index
    rows = np.flatnonzero(view.matching(wanted) & _suitable(disputes)).tolist()
    if not rows:
        raise Conflict(
            "None of these units can be used. A unit needs a complete answer with nothing left to "
            "decide, nobody still to answer it, and no place in a discussion or in the other set."
        )
    chosen = index.units.among(index.units.ids[random.sample(rows, min(count, len(rows)))])
    disclose_some(visit=visit, index=index, units=chosen)
    answers = {
        int(index.units.ids[row]): {
            layer.key: settlement(readings, [p.mark for p in points if p.kept], layer)
            for layer, readings, points in disputes.layers(disputes.contents(places), None)
        }
        for row, places in disputes.by_unit(chosen & ~index.resolved)
    }
    with locked(visit.project.id) as project:
        if project.last_resolution != index.resolutions.last:
            raise Conflict("A unit was resolved meanwhile. Try again.")
        lead = name_in_project(project=project, user=visit.user)
        note = f"Chosen as a {use} unit."
        add_resolutions(
            project, lead, answers, view.codebook.version, index.answers.last, note, copied=True
        )
        KnownAnswer.objects.bulk_create(
            [
                KnownAnswer(project=project, unit_id=u, use=use)
                for u in index.units.ids[chosen].tolist()
            ],
            ignore_conflicts=True,
        )
    return {"added": int(chosen.sum()), "suitable": len(rows)}


def _suitable(disputes: Disputes) -> Mask:
    view, index = disputes.view, disputes.index
    project = view.project
    taken = [
        *waiting_units(project),
        *project.known_answers.values_list("unit", flat=True),
        *project.cases.values_list("unit", flat=True),
    ]
    given = index.count_by_unit(disputes.standing & ~index.answers["check"])
    # A unit of the reference sample is due a second answer as soon as there is a second coder.
    short = reserved(project, index) & (has_room(project, index) | (given < 2))
    found = (given > 0) & ~index.units.among(taken) & ~short
    found[list(disputes.undecided)] = False
    found[disputes.queue(None)] = False
    return np.asarray(found)


def show_known_answers(*, visit: Visit, use: str, offset: int, limit: int) -> dict[str, Any]:
    disputes = Disputes(CorpusView(visit))
    known = visit.project.known_answers.filter(use=use).order_by("id")
    explanations = dict(known.values_list("unit", "explanation"))
    rows = disputes.index.units.rows_of(explanations)
    shown = rows[~disputes.view.withheld[rows]]
    units = show_units(disputes, shown[offset : offset + limit])
    return {
        "total": len(shown),
        "withheld": len(rows) - len(shown),
        "units": [unit | {"explanation": explanations[unit["id"]]} for unit in units],
    }


def explain(*, project: Project, unit_id: int, explanation: str) -> None:
    if not project.known_answers.filter(unit=unit_id).update(explanation=explanation):
        raise NotFound("This unit is neither a gold unit nor in the practice set.")


def remove_known_answer(*, project: Project, unit_id: int) -> None:
    with locked(project.id):
        if known := project.known_answers.filter(unit=unit_id).first():
            due = Assignment.objects.filter(unit=unit_id, purpose=known.use, state=State.DUE)
            due.update(state=State.TESTED)
            known.delete()
