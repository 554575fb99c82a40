"""Each annotator's work, and the rounds."""

from collections.abc import Iterator

from annotation_app.errors import TooLarge
from annotation_app.index.answers import TEST_CODES
from annotation_app.queries.agreement import trend_of
from annotation_app.queries.compared import Compared, Scope
from annotation_app.queries.disputes import Disputes
from annotation_app.queries.quality import quality_of
from annotation_app.queries.rounds import rounds_of
from annotation_app.report.content import Cell, Claim, Column, Part, Table
from annotation_app.report.sections.agreement import BASES
from annotation_app.report.source import Source
from annotation_app.report.wording import counted, day, number

_FIGURES = {
    "others": "Cohen’s κ with the others",
    "gold": "Match with gold units",
    "resolutions": "Match with resolutions",
    "recheck": "Match with rechecks",
    "unchanged": "Suggestions kept unchanged",
}


def annotators(source: Source) -> Iterator[Part]:
    try:
        quality = quality_of(Disputes(source.view), None)
    except TooLarge as error:
        yield str(error)
        return
    people = [each for each in quality["annotators"] if each["answered"] or each["gold"].n]
    if not people:
        yield "Nobody has given a complete answer."
        return
    used = [key for key in _FIGURES if any(person[key].n for person in people)]
    columns = [Column("Annotator"), Column("Complete answers", "count")]
    columns += [Column(_FIGURES[key], "decimal" if key == "others" else "share") for key in used]
    rows: list[list[Cell]] = [
        [source.names.of(person["id"]), person["answered"], *(person[key] for key in used)]
        for person in people
    ]
    tries = [person["practice"] for person in people]
    if finished := sum(each["status"] in ("passed", "failed", "let_in") for each in tries):
        columns.append(Column("Practice"))
        for row, each in zip(rows, tries, strict=True):
            row.append(each["status"].replace("_", " "))
        passed = sum(each["status"] == "passed" for each in tries)
        yield Claim(
            f"Of {counted(finished, 'annotator')} who finished a practice set, {passed:,} reached "
            f"its pass mark of {number(source.project.pass_mark, 'share')} on their latest try."
        )
    answers = source.index.answers
    if met := int((answers["latest"] & (answers["test"] == TEST_CODES["gold"])).sum()):
        yield Claim(f"Units with a known answer were mixed into the work {counted(met, 'time')}.")
    note = (
        f"The project has {counted(quality['gold_units'], 'gold unit')} and "
        f"{counted(quality['practice_units'], 'practice unit')}."
    )
    if "others" in used and source.layers:
        note += f" Kappa is on all double-coded units{source.about(source.layers[0])}."
    yield Table("Annotators", "Each annotator’s work", columns, rows, note)


def rounds(source: Source) -> Iterator[Part]:
    found = rounds_of(source.project)
    if not (worked := sum(each["units"] > 0 for each in found)):
        yield "No round has any answers."
        return
    if worked > 1:
        yield Claim(f"The work was done in {worked} rounds.")
    columns = [Column("Round", "plain"), Column("Name"), Column("Began")]
    columns += [Column(title, "count") for title in ("Planned overlap", "Units", "Double-coded")]
    rows: list[list[Cell]] = [
        [each["number"], source.names.masked(each["name"]), day(each["created_at"])]
        + [each[key] for key in ("overlap", "units", "double_coded")]
        for each in found
    ]
    note = ""
    if trend := _trend(source):
        columns.append(Column("Mean Cohen’s κ", "decimal"))
        for row, kappa in zip(rows, trend, strict=True):
            row.append(kappa)
        note = (
            f"Kappa is the mean over the finest labels{source.about(source.layers[0])}, on the "
            f"round’s part of {BASES[Compared(source.view, Scope()).basis]}."
        )
    yield Table("Rounds", "The rounds", columns, rows, note)


def _trend(source: Source) -> list[Cell]:
    try:
        trend = trend_of(source.view, Scope(), None) if source.layers else []
    except TooLarge:
        return []
    return [each["cohen"] for each in trend] if any(each["units"] for each in trend) else []
