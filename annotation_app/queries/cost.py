"""The time that the work has taken, and a forecast for the rest."""

import math
from collections import Counter
from typing import Any

import numpy as np

from annotation_app.index import Index, Mask, index_of
from annotation_app.models import Meeting, Project
from annotation_app.queries.auto_codes import AutoCodes
from annotation_app.queries.pool import in_reach
from annotation_app.queries.progress import annotators_of
from annotation_app.queries.rounds import current_round
from ml_service.agreement.intervals import Figure, rate, sums
from ml_service.cost import effort

Row = dict[str, Any]

HOURS_PER_DAY = 5
_UNTIMED = "no answer has been timed yet"


class Timing:
    """Each timed complete answer, with the seconds of all its revisions."""

    def __init__(self, index: Index) -> None:
        answers = index.answers
        assignment = np.unique(answers["assignment"], return_inverse=True)[1]
        seconds = sums(assignment, answers["seconds"])[assignment]
        timed = index.complete & (seconds > 0)
        self.index, self.seconds, self.rows = index, seconds[timed], index.rows[timed]
        self.annotators = answers["annotator"][timed]

    def median(self, annotator: int | None = None) -> float | None:
        seconds = self.seconds[self.annotators == annotator] if annotator else self.seconds
        return float(np.median(seconds)) if len(seconds) else None

    def per_unit(self, among: Any = slice(None)) -> Figure:
        documents = self.index.units.document_rows[self.rows[among]]
        return rate(self.seconds[among], np.ones(len(documents)), documents, none=_UNTIMED)

    def per_word(self) -> Figure:
        units = self.index.units
        words = units.words[self.rows] if len(self.rows) else self.rows
        return rate(
            self.seconds, words.astype(np.float64), units.document_rows[self.rows], none=_UNTIMED
        )


def cost_of(project: Project, **assumed: float) -> Row:
    index = index_of(project)
    answers, timing = index.answers, Timing(index)
    attendances = Meeting.people.through.objects.filter(meeting__project=project)
    in_meetings: Counter[int] = Counter()
    for person, minutes in attendances.values_list("annotator", "meeting__minutes"):
        in_meetings[person] += minutes
    everyone = project.annotators.filter(id__in=in_meetings)
    people = [
        {
            "id": person.id,
            "name": person.name,
            "timed": int((timing.annotators == person.id).sum()),
            "seconds_per_unit": timing.per_unit(timing.annotators == person.id),
            "median_seconds": timing.median(person.id),
            # Checks, skips, corrections and tests take time too.
            "hours": answers["seconds"][answers["annotator"] == person.id].sum() / 3600,
            "meeting_hours": in_meetings[person.id] / 60,
        }
        for person in sorted({*annotators_of(project), *everyone}, key=lambda each: each.id)
    ]
    per_unit = timing.per_unit()
    return {
        "seconds_per_unit": per_unit,
        "median_seconds": timing.median(),
        "seconds_per_word": timing.per_word(),
        "hours": answers["seconds"].sum() / 3600,
        "meeting_hours": in_meetings.total() / 60,
        "people": people,
        "forecast": _forecast(project, index, per_unit, assumed),
    }


def answers_missing(index: Index, overlap: float, settled: Mask) -> float:
    """For every unit to have its overlap, except those that an auto-code settles."""
    given = index.count_by_unit(index.complete)
    return float((overlap - given[(given < int(overlap)) & ~index.resolved & ~settled]).sum())


def _forecast(project: Project, index: Index, per_unit: Figure, assumed: dict[str, float]) -> Row:
    """Unless other inputs are assumed: the rest of the corpus by hand, under this round's plan."""
    plan = current_round(project)
    overlap = assumed.get(
        "overlap", plan.overlap + plan.share * max(plan.share_overlap - plan.overlap, 0)
    )
    settled = AutoCodes(project, index).settled & ~in_reach(project, index)
    missing = answers_missing(index, overlap, settled)
    coding = project.annotators.filter(codes=True).values_list("id", flat=True)
    coders = sum(plan.includes(each) and plan.limits.get(each) != 0 for each in coding)
    inputs: Row = {
        "units": math.ceil(round(missing / overlap, 6)),
        "overlap": overlap,
        "seconds": per_unit.value,
        "coders": max(coders, math.ceil(overlap)),
        "hours_per_day": HOURS_PER_DAY,
        "meeting_hours": 0,
    } | assumed

    def at(seconds: float | None) -> Any:
        same = {name: inputs[name] for name in ("coders", "hours_per_day", "meeting_hours")}
        return seconds and effort(answers=inputs["units"] * overlap, seconds=seconds, **same)

    low, high = (None, None) if "seconds" in assumed else (per_unit.low, per_unit.high)
    return inputs | {"effort": at(inputs["seconds"]), "low": at(low), "high": at(high)}
