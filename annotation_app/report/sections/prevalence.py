"""The stored findings: how common each label is, and how moves are laid out."""

from collections.abc import Iterator
from typing import Any

from annotation_app.layers import form_of
from annotation_app.queries.findings import findings_of, prevalence_rows
from annotation_app.report.content import Cell, Chart, Claim, Column, Gap, Part, Table
from annotation_app.report.source import Source
from annotation_app.report.wording import counted, day, listed, number
from ml_service.data import Estimate

Row = dict[str, Any]

MOST_COMPARED, MOST_SEQUENCES = 400, 20
_UNCORRECTED = "Uncorrected: counted from the final labels, and else from the model’s best guess."
_FIFTHS = ("First fifth", "Second", "Third", "Fourth", "Last fifth")


def prevalence(source: Source) -> Iterator[Part]:
    found = findings_of(source.project)
    if found["result"] is None:
        if any(form_of(layer) != "spans" for layer in source.layers):
            yield Gap("missing", "The findings have not been computed.", "findings")
        else:
            yield "Prevalence is estimated for labels and scales, and the project has neither."
        return
    when = day(found["finished_at"])
    if found["outdated"]:
        message = f"The findings of {when} are out of date: answers, labels or units have changed."
        yield Gap("outdated", message, "findings")
    yield f"Computed on {when}. Auto-codes play no part."
    dated = f" (on {when}, before the latest changes)" if found["outdated"] else ""
    for layer in found["result"]["layers"]:
        result = findings_of(source.project, layer=layer["id"])["result"]
        about = source.about(layer["name"])
        yield from _whole(result, about, dated)
        for field in result["compared_across"]:
            grouped = findings_of(source.project, layer=layer["id"], field=field)["result"]
            yield from _comparison(source, grouped, f"Prevalence{about} by “{field}”")
        yield from _layout(result, about)


def _whole(result: Row, about: str, dated: str) -> Iterator[Part]:
    labels = [(each, Estimate(**each["prevalence"])) for each in result["labels"]]
    known = [estimate for _, estimate in labels if estimate.value is not None]
    note = ""
    if not known:
        message = f"The reference sample is too small to estimate prevalence{about}."
        yield Gap("missing", message, "annotate")
    elif all(estimate.low == estimate.high for estimate in known):
        note = "Every unit has been coded, so these are counts and not estimates."
        yield Claim(f"Prevalence{about} was counted from the final labels of all units{dated}.")
    else:
        note = (
            f"Prevalence{about} was estimated{dated} by prediction-powered inference "
            "(Angelopoulos, Duchi and Zrnic, 2023), which corrects a model’s mean probability by "
            f"its error on {counted(result['sample'], 'unit')} of the reference sample."
        )
        if result["coverage"] < 1:
            note += f" That sample stood for {number(result['coverage'], 'share')} of the corpus."
        yield Claim(note)
    yield Chart(
        f"Prevalence{about}: each label’s share of the units, with 95% intervals.",
        "share",
        [(each["path"], estimate) for each, estimate in labels],
    )
    shares = ("Prevalence", "Reference sample alone", "Uncorrected")
    yield Table(
        "Prevalence",
        f"Prevalence{about}, as a share of {counted(result['units'], 'unit')}",
        [Column("Label"), *(Column(title, "share") for title in shares)],
        [[x["path"], found, Estimate(**x["sample_alone"]), x["counted"]] for x, found in labels],
        f"{note} {_UNCORRECTED}".strip(),
    )


def _comparison(source: Source, result: Row, caption: str) -> Iterator[Part]:
    values = [group["value"] for group in result["groups"]]
    shown = dict(zip(values, source.names.in_field(values), strict=True))
    order = {label["path"]: place for place, label in enumerate(result["labels"])}
    found = [row for row in prevalence_rows(result) if row["group"] is not None]
    estimated = {row["group"] for row in found if row["prevalence"]["value"] is not None}
    if small := [f"“{shown[value]}”" for value in values if value not in estimated]:
        which = listed(small) if estimated else "every group"
        yield f"{caption} is undefined for {which}: too few units are in the reference sample."
    if not estimated:
        return
    rows = [
        [row["label"], shown[row["group"]], row["units"]]
        + [Estimate(**row[key]) for key in ("prevalence", "difference")]
        for row in sorted(found, key=lambda row: order[row["label"]])
        if row["group"] in estimated
    ]
    columns = [Column("Label"), Column("Group"), Column("Units", "count")]
    columns += [Column("Prevalence", "share"), Column("Difference from the rest", "share")]
    note = (
        "Differences are in percentage points, with intervals after Zou and Donner (2008) that are "
        "not adjusted for the number of comparisons."
    )
    yield Table("Comparison", caption, columns, rows, note, MOST_COMPARED)


def _layout(result: Row, about: str) -> Iterator[Part]:
    if not result["longer_documents"]:
        return
    moves = result["moves"]
    yield Table(
        "Layout",
        f"Where moves stand in their documents{about} (uncorrected)",
        [Column("Move"), *(Column(title, "count") for title in ("Documents with it", *_FIFTHS))],
        [[move["name"], move["documents"], *move["positions"]] for move in moves],
        f"Units in each fifth of the {counted(result['longer_documents'], 'document')} with more "
        f"than one unit. {_UNCORRECTED}",
    )
    pairs = [
        (first["name"], second["name"], count)
        for first in moves
        for second, count in zip(moves, first["followed_by"], strict=True)
        if count
    ]
    rows: list[list[Cell]] = [list(pair) for pair in sorted(pairs, key=lambda pair: -pair[2])]
    yield Table(
        "Sequences",
        f"Which move follows which{about} (uncorrected)",
        [Column("Move"), Column("The next unit’s"), Column("Times", "count")],
        rows,
        _UNCORRECTED,
        MOST_SEQUENCES,
    )
