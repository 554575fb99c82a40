"""`movestep agreement`: the figures of a project's agreement page, from a file."""

import gc
import json
import sys
from argparse import Namespace
from collections import Counter
from dataclasses import is_dataclass
from typing import Any

from annotation_app.cli.agreement_file import rated_file
from annotation_app.cli.agreement_layers import Layer, layers_of, slips
from annotation_app.cli.agreement_text import as_text
from annotation_app.errors import Refusal, TooLarge
from annotation_app.formats.reading import located
from ml_service.agreement.bands import verdict
from ml_service.agreement.intervals import Figure
from ml_service.agreement.pairs import Pairs, TooManyPairs
from ml_service.agreement.report import Report
from ml_service.agreement.spans import span_report

MOST_PEOPLE = 20
"""Only the busiest are compared two by two: 200 people would make 19,900 rows."""
MOST_CONFUSIONS = 10


def agreement(options: Namespace) -> None:
    gc.disable()  # Everything that is read stays in use until the process ends.
    try:
        file = rated_file(options)
        try:
            layers = layers_of(file, options.level, options.order)
        except Refusal as refusal:
            raise located(refusal, options.file.name) from None
        measured = [(layer, _figures(layer)) for layer in layers]
    except TooManyPairs as error:
        raise TooLarge(f"{options.file.name}: {error}") from None
    except Refusal as refusal:
        # Quoted cells may hold line breaks.
        raise Refusal(" ".join(str(refusal).split())) from None
    notes = [*file.notes, *(note for layer in layers for note in slips(layer))]
    if options.json:
        print(json.dumps(_together(measured) | {"notes": notes}, ensure_ascii=False, indent=1))
    else:
        print("\n\n".join(as_text(layer.name, figures) for layer, figures in measured))
    sys.stdout.flush()
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)


def _together(measured: list[tuple[Layer, dict[str, Any]]]) -> dict[str, Any]:
    """The first layer is at the top, whatever its kind, so that every file has `fine`."""
    (_, first), *others = measured
    printed = first | {"layers": {layer.name: own for layer, own in measured if layer.name}}
    for layer, own in others:
        if layer.name is None:
            tokens = {key: value for key, value in own.items() if key != "spans"}
            printed["spans"] = own["spans"] | {"tokens": tokens}
    return printed


def _figures(layer: Layer) -> dict[str, Any]:
    report = Report(layer.ratings, layer.codes, layer.level)
    names, people = layer.codes.tree.names, layer.annotators
    ratings = layer.spans[0] if layer.spans else layer.ratings
    answers = Counter(ratings.annotators.tolist())
    busiest = sorted(answers, key=lambda person: (-answers[person], person))[:MOST_PEOPLE]
    labels = {
        name: _plain(own) | {"verdict": verdict(own.alpha, "krippendorff")}
        for name, own in zip(names, report.labels, strict=True)
    }
    figures = {
        "kind": layer.kind,
        "level": layer.level,
        "units": (Pairs.of(ratings) if layer.spans else report.pairs).units,
        "answers": answers.total(),
        "verdict": verdict(report.fine.alpha, "krippendorff"),
        "fine": _plain(report.fine),
        "coarse": _plain(report.coarse),
        "labels": labels,
        "annotators": {
            people[person]: {"answers": count, "cohen": _plain(report.with_the_others(person))}
            for person, count in sorted(answers.items())
        },
        "pairs": [
            _plain(team) | {"first": people[team.first], "second": people[team.second]}
            for team in report.teams(busiest)
        ],
        "confusions": [
            {"first": names[one.first], "second": names[one.second], "pairs": one.pairs}
            for one in report.confusions(MOST_CONFUSIONS)
        ],
    }
    if report.scale:
        figures["scale"] = _plain(report.scale) | {"points": names}
    if layer.spans:
        spans = span_report(*layer.spans, layer.codes.tree)
        by_name = dict(zip(names, map(_plain, spans.labels), strict=True))
        figures["spans"] = _plain(spans.overall) | {"labels": by_name, "outcomes": spans.outcomes}
    return figures


def _plain(value: Any) -> Any:
    if not is_dataclass(value):
        # The last digits depend on the order of a sum, and so on the order of the file's rows.
        return round(value, 10) + 0.0 if isinstance(value, float) else value
    fields = {name: _plain(field) for name, field in vars(value).items() if field is not None}
    if isinstance(value, Figure) and value.value is None:
        return {"value": None} | {name: own for name, own in fields.items() if name != "n" or own}
    return fields
