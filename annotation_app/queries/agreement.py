"""The agreement dashboard's figures, and the units behind each."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal

import numpy as np

from annotation_app.errors import Refusal
from annotation_app.index import Mask
from annotation_app.queries.browsing import CorpusView
from annotation_app.queries.compared import Compared, Scope
from annotation_app.queries.measured import Measured, measured
from ml_service.agreement.bands import BANDS, verdict
from ml_service.agreement.labels import COEFFICIENTS
from ml_service.data import NO, NOT_ASKED, YES

Row = dict[str, Any]
Which = Literal["disagreed", "given", "all"]

MOST_CONFUSIONS = 12
MOST_TO_DISCUSS = 5
MOST_IN_MATRIX = 20


def agreement_of(view: CorpusView, scope: Scope, *, coefficient: str, bands: str) -> Row:
    compared = Compared(view, scope)
    with measured(compared) as result:
        figures: Row = result.once("figures", lambda: _figures(result))
    labels = [row | {"verdict": verdict(row[coefficient], bands)} for row in figures["labels"]]
    from_sample = compared.basis == "reference"
    return figures | {
        "layer": compared.layer.id,
        "basis": compared.basis,
        "units": compared.units,
        "coverage": compared.sample.coverage if from_sample else None,
        "withheld": compared.withheld,
        "bands": [{"name": name, "low": low} for name, low in BANDS[bands]],
        "verdict": verdict(figures["fine"].alpha, bands),
        "labels": labels,
        "discuss": _to_discuss(labels, coefficient),
    }


def _figures(result: Measured) -> Row:
    layer, report, spans = result.layer, result.report, result.spans
    labels = [
        vars(figures)
        | {"id": label, "name": layer.labels[label].name, "path": layer.paths[label]}
        | {"parent": layer.parents[label], "spans": spans and spans.labels[column]}
        | {"finest": column in report.codes.finest}
        | (_counts_of_units(result, label) if spans else {})
        for column, (label, figures) in enumerate(zip(layer.active, report.labels, strict=True))
    ]
    return {
        "annotators": len(np.unique(result.ratings.annotators)),
        "labels": labels,
        "fine": report.fine,
        "coarse": report.coarse,
        "scale": report.scale,
        "spans": spans and spans.overall,
        "outcomes": spans and spans.outcomes,
        "confusions": [
            vars(each) | {"first": layer.active[each.first], "second": layer.active[each.second]}
            for each in report.confusions(MOST_CONFUSIONS)
        ],
    }


def _counts_of_units(result: Measured, label: int) -> Row:
    """Those of the report are of tokens, and these open lists of units."""
    return {
        "positives": result.pairs.units_with(_pairs_on(result, label, "given")),
        "disagreements": result.pairs.units_with(_pairs_on(result, label, "disagreed")),
    }


def _to_discuss(labels: list[Row], coefficient: str) -> list[int]:
    """Those that are surest to be weak: the lowest upper ends of the interval."""
    weak = [
        row
        for row in labels
        if row["finest"] and row["disagreements"] and row["verdict"] in ("unreliable", "tentative")
    ]
    return [row["id"] for row in sorted(weak, key=lambda r: r[coefficient].high)[:MOST_TO_DISCUSS]]


def trend_of(view: CorpusView, scope: Scope, label: int | None) -> list[Row]:
    """Every round on one basis, since figures from different kinds of unit would not compare."""
    whole = Compared(view, replace(scope, round=None))
    rounds = list(view.project.rounds.order_by("number"))
    found = []
    for plan in rounds:
        of_round = replace(scope, round=plan.number, basis=whole.basis)
        compared = Compared(view, of_round, whole.sample) if len(rounds) > 1 else whole
        means = _means(compared, label)
        found.append({"round": plan.number, "name": plan.name, "units": compared.units} | means)
    return found


@lru_cache(maxsize=512)
def _kept_means(fingerprint: tuple[Any, ...], label: int | None) -> Row:
    """Kept apart from `measured`, which a project's many rounds would push everything out of."""
    return {}


def _means(compared: Compared, label: int | None) -> Row:
    means = _kept_means(compared.fingerprint, label)
    if not means:
        result = Measured(compared)
        report = result.report
        columns = [_column(result, label)] if label else report.codes.finest
        means |= {name: report.by_label.mean(columns, name) for name in COEFFICIENTS}
    return means


def matrix_of(view: CorpusView, scope: Scope) -> Row:
    """Of the annotators with the most compared answers."""
    compared = Compared(view, scope)
    everyone, counts = np.unique(compared.ratings.annotators, return_counts=True)
    busiest = sorted(everyone[np.argsort(-counts, kind="stable")[:MOST_IN_MATRIX]].tolist())
    with measured(compared) as result:
        teams = result.once("teams", lambda: result.report.teams(busiest))
    return {
        "annotators": view.project.annotators.filter(id__in=busiest).order_by("id"),
        "more": len(everyone) - len(busiest),
        "pairs": teams,
    }


def units_behind(
    compared: Compared, *, which: Which, label: int | None = None, other: int | None = None
) -> Mask:
    """With `other`, the units on which one person gave `label` and another gave that instead."""
    with measured(compared) as result:
        if label and other:
            chosen = _confusing(result, _column(result, label), _column(result, other))
        else:
            chosen = _pairs_on(result, label, which)
        found = np.zeros(len(compared.view.index.units), dtype=np.bool_)
        found[compared.ratings.units[result.pairs.first[chosen]]] = True
        return found


def _pairs_on(result: Measured, label: int | None, which: Which) -> Mask:
    pairs, codes = result.pairs, result.codes
    first, second = codes.rows[pairs.first], codes.rows[pairs.second]
    columns = [_column(result, label)] if label else slice(None)
    a, b = codes.table[:, columns][first], codes.table[:, columns][second]
    asked = (a != NOT_ASKED) & (b != NOT_ASKED)
    if which != "disagreed":
        return np.asarray((asked if which == "all" else asked & ((a == YES) | (b == YES))).any(1))
    differs = (asked & (a != b)).any(axis=1)
    if result.of_spans:
        layer = result.layer
        marks = result.marks(layer.family(label) if label else set(layer.active))
        differs |= asked.all(axis=1) & (marks[pairs.first] != marks[pairs.second])
    return np.asarray(differs)


def _confusing(result: Measured, one: int, another: int) -> Mask:
    codes, pairs = result.codes, result.pairs
    if not result.of_spans:
        given, no, rows = codes.as_given, codes.table == NO, codes.rows
        this, that = (given[:, a] & no[:, b] for a, b in ((one, another), (another, one)))
    else:
        # Other spans of the unit may well have the label that was confused.
        this, that = codes.table[:, one] == YES, codes.table[:, another] == YES
        rows = codes.rows
    first, second = rows[pairs.first], rows[pairs.second]
    return np.asarray((this[first] & that[second]) | (that[first] & this[second]))


def _column(result: Measured, label: int) -> int:
    if label not in result.layer.active:
        raise Refusal(f"The layer “{result.layer.name}” has no label {label} in use.")
    return result.layer.active.index(label)
