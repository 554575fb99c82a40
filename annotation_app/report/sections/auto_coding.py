"""The applied auto-codes, the tests behind their thresholds, and their audits."""

from collections.abc import Iterator
from typing import Any

from annotation_app.queries.auto_codes import answered
from annotation_app.report.content import Cell, Claim, Column, Gap, Part, Table
from annotation_app.report.sections.model import learner, teachers
from annotation_app.report.source import Source, has_steps
from annotation_app.report.wording import counted, day, stated, was

Row = dict[str, Any]

_UNITS = {
    "units": "Units whose auto-code stands",
    "settled": "Standing, with nothing left for annotators",
    "new_coded": "Standing, on units newer than the model, which no guarantee covers",
    "overruled": "Auto-codes withdrawn after a check rejected them",
    "answered_since": "Auto-codes since replaced by an answer",
    "new_units": "Newer units that the model has not looked at",
}
_TEST = {"proposals": "Cases above it", "size": "Test size", "allowed": "Errors allowed"}
_TEST |= {"right": "Right", "wrong": "Wrong"}


def thresholds(source: Source) -> Iterator[Part]:
    layer = source.view.codebook.main
    if (applied := source.auto_coding) is None:
        message = "No auto-codes have been applied."
        yield Gap("unused", message, "auto-coding") if layer.active else message
        return
    frozen, method = applied["model"], applied["model"].method
    kind = learner(method["recipe"], embedded=bool(method["encoder"]))
    yield (
        f"Model {frozen.number} ({kind}) was frozen on {day(frozen.created_at)}, and applied on "
        f"{day(applied['applied_at'])}."
    )
    text = (
        f"A separate, frozen model, trained on {counted(method['answers'], 'unit')} with "
        f"{teachers(source, method)}, auto-coded "
        f"{counted(applied['units'], 'further unit')}{source.about(layer)}"
    )
    if partly := (applied["units"] - applied["settled"]) * (len(source.layers) == 1):
        text += f" ({partly:,} of them only in part)"
    if applied["target"] is None:
        text += " at its best guess, with no threshold and no guarantee of precision."
    else:
        text += f". {_guarantee(source, applied)}"
    if alone := applied["move_only"]:
        text += f" Of the auto-coded units, {alone:,} got a move without a step."
    if left := int((~answered(source.index)).sum()) - applied["units"]:
        text += f" This left {counted(left, 'unit')} with no complete answer or auto-code."
    if applied["outdated"]:
        text += " The labels have changed since the model was frozen."
        yield Gap("outdated", "The labels have changed since auto-coding.", "auto-coding")
    if count := applied["new_units"]:
        message = f"Auto-coding has not looked at {counted(count, 'newer unit')}."
        yield Gap("outdated", message, "auto-coding")
    yield text
    yield Claim(text)
    if applied["evidence"]:
        yield _evidence(applied)
    counts = [[title, applied[key]] for key, title in _UNITS.items()]
    yield Table(
        "Auto-coding", "Auto-coded units", [Column("What"), Column("Units", "count")], counts
    )
    yield Table(
        "Auto-codes by label",
        "Auto-codes by label",
        [Column("Label"), Column("Units", "count")],
        [[label["path"], label["units"]] for label in applied["labels"]],
        "A move is counted where it has no step. These counts do not estimate prevalence.",
    )


def _guarantee(source: Source, applied: Row) -> str:
    layer, evidence = source.view.codebook.main, applied["evidence"]
    singly = sum(each["label"] is not None for each in evidence)
    noun = "step" if has_steps(layer) else "label"
    covered = []
    if singly:
        kind = "move" if applied["together"] else "label"
        covered.append(
            f"for each of {counted(singly, kind)} separately (not simultaneously)"
            if singly > 1
            else f"for one {kind}"
        )
    if singly < len(evidence):
        covered.append(
            f"for the auto-coded {noun}s taken together (a single {noun} may fall short)"
        )
    text = (
        "Its thresholds were tested in a fixed order on random cases that it had not been trained "
        "on (Angelopoulos and others, 2021), showing with 95% confidence a precision of at least "
        f"{applied['target']:g} {' and '.join(covered)}; recall is not guaranteed."
    )
    if count := applied["new_coded"]:
        text += (
            f" Of the auto-coded units, {count:,} {was(count)} added after the model was frozen, "
            "and no guarantee covers these."
        )
    return text


def _evidence(applied: Row) -> Table:
    columns = [Column("Guarantee for"), Column("Threshold", "precise")]
    return Table(
        "Thresholds",
        f"The thresholds for a precision of {applied['target']:g}, and the test that each passed",
        columns + [Column(title, "count") for title in _TEST.values()],
        [[each[key] for key in ("path", "threshold", *_TEST)] for each in applied["evidence"]],
        "Each is an exact binomial test (Clopper and Pearson, 1934) whose size was set beforehand. "
        "Cases come from the reference sample, and from checks in which an annotator accepted or "
        "rejected the proposed label. One that is disputed or unchecked counts as an error. A "
        "label that no row covers was not auto-coded, except as the move of an auto-coded step. "
        "The tests are about the units that were unanswered when the model was frozen.",
    )


def audits(source: Source) -> Iterator[Part]:
    if source.auto_coding is None:
        yield "Without auto-codes there is nothing to audit."
        return
    found = source.auto_coding["audits"][::-1]
    if not found:
        yield Gap("missing", "The auto-codes have not been audited.", "auto-coding")
        yield Claim("The auto-codes were not audited.")
        return
    rows: list[list[Cell]] = []
    by_label: list[list[Cell]] = []
    for place, audit in enumerate(found, 1):
        checked = audit["precision"].n
        if checked < audit["size"] or audit["disputed"]:
            disputes = f", {audit['disputed']:,} of them disputed" if audit["disputed"] else ""
            message = f"Audit {place} has {checked:,} of its {audit['size']:,} checks{disputes}."
            yield Gap("unfinished", message, "auto-coding")
        yield Claim(_audited(audit, first=place == 1))
        among = "Newer units" if audit["only_new"] else "All units"
        counts = (audit["population"], audit["size"], checked, audit["disputed"])
        rows.append([place, day(audit["created_at"]), among, *counts, audit["precision"]])
        by_label += [
            [place, each["path"], each["precision"]]
            for each in audit["labels"]
            if each["precision"].n
        ]
    audit_column, precision = Column("Audit", "plain"), Column("Precision", "decimal")
    columns = [audit_column, Column("Drawn on"), Column("Among")]
    columns += [Column(title, "count") for title in ("Auto-codes", "Drawn", "Checked", "Disputed")]
    note = (
        "Drawn at random from the auto-codes that nobody had checked, outside the reference "
        "sample. Intervals are exact (Clopper and Pearson, 1934). A disputed case counts as wrong."
    )
    yield Table("Audits", "Audits of the auto-codes", [*columns, precision], rows, note)
    columns = [audit_column, Column("Label"), precision]
    if by_label:
        yield Table("Audits by label", "Audited precision by label", columns, by_label)


def _audited(audit: Row, *, first: bool) -> str:
    precision, size = audit["precision"], audit["size"]
    newer = " on units newer than the model" if audit["only_new"] else ""
    if audit["uncovered"]:
        newer += f" (drawn before {counted(audit['uncovered'], 'newer unit')} got one)"
    text = f"{'An' if first else 'A further'} audit of {counted(size, 'random auto-code')}{newer}"
    if not precision.n:
        return f"{text} was drawn, but none had been checked."
    if first:
        text += ", shown to annotators to accept or reject,"
    if precision.n < size:
        text += f" was unfinished: the {precision.n:,} checked so far had"
    else:
        text += " found"
    disputes = f", counting {audit['disputed']:,} disputed as wrong" if audit["disputed"] else ""
    return f"{text} a precision of {stated(precision)}{disputes}."
