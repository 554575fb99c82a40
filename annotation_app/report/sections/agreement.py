"""Agreement in every layer, as the dashboard has it."""

from collections.abc import Iterator, Mapping
from typing import Any

from annotation_app.codebook import LayerLabels
from annotation_app.errors import TooLarge
from annotation_app.queries.agreement import agreement_of
from annotation_app.queries.compared import Compared, Scope
from annotation_app.report.content import Cell, Chart, Claim, Column, Gap, Part, Table
from annotation_app.report.source import Source, has_steps
from annotation_app.report.wording import counted, listed, number, part_of, stated, was
from ml_service.agreement.bands import BANDS

Row = dict[str, Any]

BASES = {"reference": "the reference sample", "double_coded": "all double-coded units"}
_, TENTATIVE, FIRM = (low for _, low in BANDS["krippendorff"])
_COEFFICIENTS = {"cohen": "Cohen’s κ", "fleiss": "Fleiss’ κ", "alpha": "Krippendorff’s α"}
_SCALE = {
    "nominal": "Krippendorff’s α, nominal",
    "ordinal": "Krippendorff’s α, ordinal",
    "interval": "Krippendorff’s α, interval",
    "linear": "Weighted κ, linear",
    "quadratic": "Weighted κ, quadratic",
    "pearson": "Pearson’s r",
}
_SPANS = {"exact_f1": "Exact F1", "overlap_f1": "Overlap F1", "jaccard": "Character overlap"}


def agreement(source: Source) -> Iterator[Part]:
    if not source.layers:
        yield "Without labels there is no agreement to measure."
    measured = False
    for layer in source.layers:
        scope = Scope(layer=layer.id)
        try:
            figures = agreement_of(source.view, scope, coefficient="cohen", bands="krippendorff")
        except TooLarge as error:
            yield Gap("missing", str(error), "agreement")
            continue
        if not figures["units"]:
            beyond = ", apart from those left out" if figures["withheld"] else ""
            message = f"No unit has answers from two annotators{source.about(layer)}{beyond}."
            yield Gap("missing", message, "rounds")
            continue
        measured, basis = True, _basis(source, layer, figures)
        yield basis
        yield Claim(basis)
        yield Claim(_headline(layer, figures))
        yield from _overall(source, layer, figures)
        yield from _by_label(source, layer, figures)
    if measured:
        yield (
            "Answers are compared as they stood before their authors could see a colleague’s in "
            "the software, and before adjudication. Intervals allow for the dependence between "
            "units of one document; for independent units the variance of kappa is that of "
            "Fleiss, Cohen and Everitt (1969)."
        )
    elif source.layers and source.index.complete.any() and not source.view.withheld.any():
        yield Claim("Agreement between annotators was not measured.")


def _basis(source: Source, layer: LayerLabels, figures: Row) -> str:
    units = counted(figures["units"], "double-coded unit")
    if figures["basis"] == "reference":
        where = f"{units} of the reference sample"
    elif figures["units"] == len(source.index.units):
        where = f"the whole corpus of {units}"
    else:
        where = f"the {units}, not on a random sample of the corpus"
    text = f"Agreement{source.about(layer)} was measured before adjudication on {where}"
    compared = Compared(source.view, Scope(layer=layer.id)).annotations
    total, doubts = int(compared.sum()), []
    if count := int((compared & source.index.answers["suggested"]).sum()):
        doubts.append(f"{part_of(count, total)} had suggestions (which can raise agreement)")
    if count := int((compared & source.imported).sum()):
        doubts.append(f"{part_of(count, total)} {was(count)} imported (independence unknown)")
    if doubts:
        text += f"; of the {total:,} answers compared, {listed(doubts)}"
    return f"{text}."


def _headline(layer: LayerLabels, figures: Row) -> str:
    if spans := figures["spans"]:
        return (
            f"Pairwise F1 was {stated(spans.exact_f1)} for exact spans and "
            f"{stated(spans.overlap_f1)} for overlapping ones."
        )
    if scale := figures["scale"]:
        return (
            f"Ordinal alpha (Krippendorff, 2011) was {stated(scale.ordinal)}, and quadratically "
            f"weighted kappa (Cohen, 1968) {stated(scale.quadratic)}."
        )
    fine, noun = figures["fine"], "step" if has_steps(layer) else "label"
    masi = " with the MASI distance (Passonneau, 2006)" if fine.distance == "masi" else ""
    text = f"Alpha (Krippendorff, 2011){masi} was {stated(fine.alpha)}"
    if has_steps(layer):
        text += f" for steps and {stated(figures['coarse'].alpha)} for moves"
    if (mean := fine.mean.cohen).value is None:
        return f"{text}."
    finest = [row["cohen"] for row in figures["labels"] if row["finest"]]
    if any(row["finest"] and not row["parent"] for row in figures["labels"]) and has_steps(layer):
        noun = "finest label"
    over = counted(len(finest), noun)
    if mean.averaged and mean.averaged < len(finest):
        over = f"the {mean.averaged} of {over} that had enough data"
    pairs = ", as a mean over pairs of annotators," if figures["annotators"] > 2 else ""
    text += f". Kappa (Cohen, 1960){pairs} averaged {stated(mean)} over {over}"
    if weak := sum(k.value is not None and not k.reason and k.value < TENTATIVE for k in finest):
        text += f", and was below {TENTATIVE} for {weak} of them"
    return f"{text}."


def _overall(source: Source, layer: LayerLabels, figures: Row) -> Iterator[Part]:
    caption = f"Overall agreement{source.about(layer)}"
    for key, measures in (("spans", _SPANS), ("scale", _SCALE)):
        if found := figures[key]:
            rows = [[title, getattr(found, name)] for name, title in measures.items()]
            columns = [Column("Measure"), Column("Estimate", "decimal")]
            yield Table("Agreement", caption, columns, rows)
            return
    levels = {"Labels": figures["fine"]}
    if has_steps(layer):
        levels = {"Steps": figures["fine"], "Moves": figures["coarse"]}
    table: list[list[Cell]] = []
    for name, level in levels.items():
        table.append([f"{name}: whole answers", *_coefficients(vars(level)), level.percent])
        table.append([f"{name}: mean over labels", *_coefficients(vars(level.mean)), None])
    note = "Means are over the labels that have enough data."
    if has_steps(layer):
        note += " A move without steps counts among the steps."
    if figures["fine"].distance == "masi":
        note += (
            " For whole answers with several labels, the kappas are pooled over the labels (De "
            "Vries and others, 2008) and alpha has the MASI distance (Passonneau, 2006)."
        )
    columns = [Column("Level"), *(Column(title, "decimal") for title in _COEFFICIENTS.values())]
    yield Table("Agreement", caption, [*columns, Column("Identical", "share")], table, note)


def _coefficients(figures: Mapping[str, Any]) -> list[Cell]:
    return [figures[name] for name in _COEFFICIENTS]


def _by_label(source: Source, layer: LayerLabels, figures: Row) -> Iterator[Part]:
    labels, about = figures["labels"], source.about(layer)
    columns = [Column("Label"), Column("Units with it", "count")]
    columns += [Column(title, "decimal") for title in _COEFFICIENTS.values()]
    rows = [[row["path"], row["positives"], *_coefficients(row)] for row in labels]
    note = "Coefficients of Cohen (1960), Fleiss (1971) and Krippendorff (2011)"
    if figures["spans"]:
        note += ", with each token as a yes or no."
        columns += [Column(_SPANS[name], "decimal") for name in ("exact_f1", "overlap_f1")]
        more = [[row["spans"].exact_f1, row["spans"].overlap_f1] for row in labels]
    else:
        note += (
            ", with each label as a yes or no. Positive agreement is the share of one annotator’s "
            "yeses that the other gave too."
        )
        columns += [Column("Raw agreement", "share"), Column("Positive agreement", "share")]
        more = [[row["percent"], row["positive"]] for row in labels]
    if figures["annotators"] > 2:
        note += " Cohen’s κ is the mean over pairs of annotators (Light, 1971)."
    yield Chart(
        f"Cohen’s κ by label{about}, with 95% intervals. The dashed lines are Krippendorff’s "
        f"limits for tentative ({TENTATIVE}) and firm ({number(FIRM)}) conclusions.",
        "decimal",
        [(row["path"], row["cohen"]) for row in labels],
        (TENTATIVE, FIRM),
    )
    rows = [row + extra for row, extra in zip(rows, more, strict=True)]
    yield Table("Agreement by label", f"Agreement by label{about}", columns, rows, note)
