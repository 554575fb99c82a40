"""Each annotator's work, measured against colleagues, resolutions, gold units and rechecks."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from typing import Any, Literal

import numpy as np

from annotation_app.index import Content, Mask
from annotation_app.index.answers import TEST_CODES
from annotation_app.models import Annotator, Purpose, State
from annotation_app.queries.compared import Compared, Scope
from annotation_app.queries.cost import Timing
from annotation_app.queries.disputes import Disputes
from annotation_app.queries.measured import Measured, measured
from annotation_app.queries.practice import attempt_of, summary
from annotation_app.queries.progress import annotators_of
from annotation_app.queries.queue import gold_left_for, must_practise
from ml_service.agreement.intervals import Figure, share
from ml_service.agreement.leanings import leanings
from ml_service.data import Indices

Row = dict[str, Any]
Against = Literal["gold", "practice", "resolutions", "recheck"]

MOST_LEANINGS = 6
_NONE: dict[Against, str] = {
    "gold": "they have answered no gold unit",
    "resolutions": "none of their units has been resolved",
    "recheck": "none of their units has been rechecked",
}


def quality_of(disputes: Disputes, layer: int | None) -> Row:
    view, index = disputes.view, disputes.index
    project, answers = view.project, index.answers
    people = list(annotators_of(project))
    compared = Compared(view, Scope(layer=layer, basis="double_coded"))
    with measured(compared) as result:
        among = [result.once(p.id, partial(_among_colleagues, result, p)) for p in people]
    scored = {against: scores(disputes, against) for against in _NONE}
    work = index.complete
    filled = np.flatnonzero(work & answers["filled_in"] & ~index.of_units(view.withheld))
    timing, has_gold = Timing(index), project.known_answers.filter(use=Purpose.GOLD).exists()

    def mean(person: Annotator, places: Indices, values: np.ndarray, none: str) -> Figure:
        own = answers["annotator"][places] == person.id
        documents = np.unique(index.units.documents[index.rows[places[own]]], return_inverse=True)[
            1
        ]
        return share(values[own], np.ones(own.sum()), documents, none=none)

    rows = [
        with_others
        | {"id": person.id, "name": person.name, "codes": person.codes}
        | {"answered": int((work & (answers["annotator"] == person.id)).sum())}
        | {against: mean(person, *scored[against], none) for against, none in _NONE.items()}
        | {
            "unchanged": mean(
                person,
                filled,
                1.0 * answers["as_suggested"][filled],
                "nothing was filled in for them",
            ),
            "median_seconds": timing.median(person.id),
            "gold_left": len(gold_left_for(person)) if has_gold and person.codes else 0,
            "practice": summary(
                project,
                attempt_of(project, index, person),
                required=person.codes and must_practise(project, person),
            ),
        }
        for person, with_others in zip(people, among, strict=True)
    ]
    reader = view.visit.annotator
    due = (
        reader.assignments.filter(purpose=Purpose.RECHECK, state=State.DUE).count() if reader else 0
    )
    return {
        "layer": compared.layer.id,
        "withheld": int(view.withheld.sum()),
        "gold_units": project.known_answers.filter(use=Purpose.GOLD).count(),
        "practice_units": project.known_answers.filter(use=Purpose.PRACTICE).count(),
        "recheck_due": due,
        "annotators": rows,
    }


def _among_colleagues(result: Measured, person: Annotator) -> Row:
    report = result.report
    others = report.with_the_others(person.id)
    found = leanings(report.pairs, report.codes, person.id)
    return {
        "others": others if others.n else replace(others, reason="they share no unit with anyone"),
        "leanings": [
            vars(each) | {"label": result.layer.active[each.label]}
            for each in found
            if each.label in report.codes.finest
        ][:MOST_LEANINGS],
    }


def scores(disputes: Disputes, against: Against) -> tuple[Indices, np.ndarray]:
    """The places of the answers that can be scored, as they were given blind, and their scores."""
    answers, likeness = disputes.index.answers, cache(disputes.likeness)
    found = [
        (place, score)
        for place, right in _with_the_right_answer(disputes, against)
        if (score := likeness(answers.contents[answers["content"][place]], right)) is not None
    ]
    return np.array([p for p, _ in found], np.int64), np.array([s for _, s in found], np.float64)


def rechecks(disputes: Disputes) -> Mask:
    return _blind(disputes, disputes.index.answers["test"] == TEST_CODES["recheck"])


def _with_the_right_answer(disputes: Disputes, against: Against) -> Iterator[tuple[int, Content]]:
    index, project = disputes.index, disputes.view.project
    answers, rights = index.answers, {}
    standing = answers["assignment"][index.counted & ~answers["check"]]
    given = np.isin(answers["assignment"], standing)
    if against == "recheck":
        for place in np.flatnonzero(rechecks(disputes)).tolist():
            rights[answers["unit"][place]] = answers.contents[answers["content"][place]]
    else:
        rights = {unit: each.content for unit, each in index.resolutions.by_unit.items()}
        known = dict(project.known_answers.values_list("unit", "use"))
        if against == "resolutions":
            # Choosing a gold unit only copies its answer, which says nothing about the author.
            rights = {u: d.content for u, d in index.resolutions.by_unit.items() if not d.copied}
        else:
            given = answers["test"] == TEST_CODES[against]
            given &= np.isin(answers["unit"], [unit for unit in known if known[unit] == against])
    given = _blind(disputes, given & np.isin(answers["unit"], list(rights)))
    for place in np.flatnonzero(given).tolist():
        yield place, rights[answers["unit"][place]]


def _blind(disputes: Disputes, among: Mask) -> Mask:
    index, answers = disputes.index, disputes.index.answers
    among = among & answers["blind"] & (index.rows >= 0) & ~index.of_units(disputes.view.withheld)
    return np.asarray(answers.last_of_each(among) & ~answers["passed_over"])


def scored_units(
    disputes: Disputes, annotator: int, against: Against
) -> tuple[Indices, Mask, dict[int, float]]:
    """Their worst first: the rows, the answers to show, and the score by unit."""
    index, answers = disputes.index, disputes.index.answers
    places, values = scores(disputes, against)
    own = answers["annotator"][places] == annotator
    # Only the latest try at a practice unit.
    by_row = dict(
        zip(
            index.rows[places[own]].tolist(),
            zip(values[own], places[own], strict=True),
            strict=True,
        )
    )
    shown = rechecks(disputes) & (against == "recheck")
    shown[[place for _, place in by_row.values()]] = True
    rows = np.array(sorted(by_row, key=by_row.__getitem__), dtype=np.int64)
    return rows, shown, {int(index.units.ids[row]): by_row[row][0] for row in by_row}
