"""The time that the work has taken."""

from collections.abc import Iterator

from annotation_app.queries.cost import cost_of
from annotation_app.report.content import Claim, Column, Gap, Part, Table
from annotation_app.report.source import Source
from annotation_app.report.wording import listed, number

LEAST_HOURS = 0.05
"""Less would read as 0.0."""
_COLUMNS = {
    "hours": "Hours answering",
    "meeting_hours": "Hours in meetings",
    "seconds_per_unit": "Mean seconds per unit",
    "median_seconds": "Median seconds",
}


def hours(source: Source) -> Iterator[Part]:
    cost = cost_of(source.project)
    if not (cost["hours"] or cost["meeting_hours"]):
        yield Gap("unused", "No answer has been timed, and no meeting has been logged.", "cost")
        return
    spent = [
        f"{number(cost[key], 'tenths')} person-hours of {what}"
        for key, what in (("hours", "answering"), ("meeting_hours", "meetings"))
        if cost[key] >= LEAST_HOURS
    ]
    if spent:
        untimed = ", not counting imported work" if source.imported.any() else ""
        kind = "Simulated" if source.project.synthetic else "Recorded"
        yield Claim(f"{kind} time came to {listed(spent)}{untimed}.")
    people = [each for each in cost["people"] if each["hours"] or each["meeting_hours"]]
    rows = [(source.names.of(each["id"]), each) for each in people] + [("Everyone", cost)]
    yield Table(
        "Hours",
        "Time spent",
        [Column("Annotator"), *(Column(title, "tenths") for title in _COLUMNS.values())],
        [[name, *(figures[key] for key in _COLUMNS)] for name, figures in rows],
        "Answering includes checks, skips and corrections. Imported work, adjudication and "
        "writing the codebook are not timed.",
    )
