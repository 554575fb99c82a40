"""One layer's agreement figures, as `--json` has them, laid out for reading."""

from collections.abc import Sequence
from typing import Any

from annotation_app.cli.terminal import counted

Figures = dict[str, Any]

_COEFFICIENTS = {"alpha": "Alpha", "fleiss": "Fleiss' kappa", "cohen": "Cohen's kappa"}
_VERDICTS = {
    "reliable": "reliable",
    "tentative": "tentative",
    "unreliable": "not reliable",
    "unknown": "not yet known",
}
_SCALE = {
    "nominal": "Alpha, nominal",
    "ordinal": "Alpha, ordinal",
    "interval": "Alpha, interval",
    "linear": "Kappa, linear weights",
    "quadratic": "Kappa, quadratic weights",
    "pearson": "Pearson's r",
}
_MARKS = {
    "*": "Too little data to rely on.",
    "†": "Pooled over the pairs of annotators, because some have few documents in common.",
}
_MOST_NAMES = 8


def as_text(name: str | None, figures: Figures) -> str:
    tables = [_table(["Scale", ""], _scale(figures["scale"]))] if "scale" in figures else []
    if "spans" in figures:
        tables.append(_spans(figures["spans"]))
    if figures["units"]:
        tables += [_labels(figures), _pairs(figures)]
    body = "\n\n".join(filter(None, tables))
    marks = [f"{mark} {meaning}" for mark, meaning in _MARKS.items() if f"){mark}" in body]
    return "\n\n".join(filter(None, [_answer(name, figures), body, "\n".join(marks)]))


def _answer(name: str | None, figures: Figures) -> str:
    subject = "Agreement" + (f" on {name}" if name else " on spans" * ("spans" in figures))
    alpha = figures["fine"]["alpha"]
    if alpha["value"] is None:
        lines = [f"{subject} is undefined ({alpha['reason']})."]
    else:
        distance = figures["fine"]["distance"].replace("masi", "MASI")
        lines = [
            f"{subject} is {_VERDICTS[figures['verdict']]}: Krippendorff's alpha is "
            f"{alpha['value']:.3f} (95% interval {alpha['low']:.3f} to {alpha['high']:.3f}; "
            f"{distance}{', by token' * ('spans' in figures)})."
        ]
        if "reason" in alpha:
            lines.append(f"There is {alpha['reason']}.")
    people = list(figures["annotators"])
    lines.append(
        f"{counted(figures['units'], 'unit')} with two or more answers; "
        f"{counted(figures['answers'], 'answer')} in all, from "
        f"{counted(len(people), 'annotator')}: {_some(people)}."
    )
    weak = {
        label: own["alpha"]["value"]
        for label, own in figures["labels"].items()
        if own["verdict"] == "unreliable"
    }
    if weak and figures["level"] == "nominal":
        lines.append(f"Not reliable, weakest first: {_some(sorted(weak, key=weak.__getitem__))}.")
    for one in figures["confusions"][:1]:
        times = counted(one["pairs"], "time")
        lines.append(f"Most often confused: {one['first']} and {one['second']}, {times}.")
    return "\n".join(lines)


def _labels(figures: Figures) -> str:
    fine, coarse = figures["fine"], figures["coarse"]
    two_levels = any("given_move" in own for own in figures["labels"].values())
    levels = {"Steps": fine, "Moves": coarse} if two_levels else {"Labels": fine}
    rows = []
    for title, level in levels.items():
        rows.append([f"{title}, whole answers", *_three(level), _percent(level["percent"])])
        rows.append([f"{title}, mean", *_three(level["mean"])])
    rows.append([])
    for label, own in figures["labels"].items():
        shares = _percent(own["percent"]), _percent(own["positive"])
        rows.append(
            [label, *_three(own), *shares, f"{own['positives']:,}", _VERDICTS[own["verdict"]]]
        )
    corner = "By token" if "spans" in figures else ""
    return _table([corner, *_COEFFICIENTS.values(), "Same", "Positive", "Given", "Verdict"], rows)


def _scale(scale: Figures) -> list[list[str]]:
    rows = [[title, _estimate(scale[key])] for key, title in _SCALE.items()]
    return [["Points", _some(scale["points"])], *rows]


def _spans(spans: Figures) -> str:
    rows = [
        [
            label,
            *(_estimate(own[key]) for key in ("exact_f1", "overlap_f1", "jaccard")),
            *(f"{own[key]:,}" for key in ("spans", "exact", "overlapping")),
        ]
        for label, own in [("All spans", spans), *spans["labels"].items()]
    ]
    return _table(["", "Exact F1", "Overlap F1", "Jaccard", "Spans", "Exact", "Overlapping"], rows)


def _pairs(figures: Figures) -> str:
    rows = [
        [
            f"{pair['first']} and {pair['second']}",
            *(_estimate(pair["cohen"]), _percent(pair["percent"]), f"{pair['percent']['n']:,}"),
        ]
        for pair in figures["pairs"]
    ]
    counts = "Tokens" if "spans" in figures else "Units"
    return _table(["Pair", "Cohen's kappa", "Same", counts], rows) if len(rows) > 1 else ""


def _three(figures: Figures) -> list[str]:
    return [_estimate(figures[key]) for key in _COEFFICIENTS]


def _estimate(figure: Figures) -> str:
    if figure["value"] is None:
        return "undefined"
    marks = "*" if "reason" in figure else "†" if "method" in figure else ""
    return f"{figure['value']:.3f} ({figure['low']:.2f} to {figure['high']:.2f}){marks}"


def _percent(figure: Figures) -> str:
    return "" if figure["value"] is None else f"{figure['value']:.1%}"


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMES
    return ", ".join(names[:_MOST_NAMES]) + (f" and {more} more" if more > 0 else "")


def _table(header: list[str], rows: list[list[str]]) -> str:
    rows = [header, *rows]
    widths = [max(len(row[i]) for row in rows if i < len(row)) for i in range(len(header))]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
