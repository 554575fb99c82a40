"""A file's answers, layer by layer, as the arrays that the measures take."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np

from annotation_app.cli.agreement_file import RatedFile
from annotation_app.errors import Refusal, TooLarge
from annotation_app.formats.label_numbers import LabelNumbers
from annotation_app.formats.label_paths import name_key
from annotation_app.formats.records import LayerRecord
from annotation_app.intake import FileAnswer
from ml_service.agreement.labels import Codes
from ml_service.agreement.pairs import Ratings
from ml_service.agreement.report import Level
from ml_service.agreement.spans import as_tokens
from ml_service.agreement.whole import as_number
from ml_service.answers import SpanVerdict, Verdict, finest, read_answer
from ml_service.data import LabelTree, to_targets

MOST_LABELS = 1_000

Parts = list[LayerRecord | None]


@dataclass(frozen=True)
class Layer:
    name: str | None
    """None for the first labels and the first spans."""
    kind: str
    annotators: list[str]
    ratings: Ratings
    codes: Codes
    """For spans, these two are about tokens."""
    level: Level = "nominal"
    spans: tuple[Ratings, list[SpanVerdict]] | None = None


@dataclass(frozen=True)
class _Said:
    """The answers in one layer. Answer i says `parts[rows[i]]`."""

    name: str | None
    kind: str
    points: Sequence[str]
    annotators: list[str]
    ratings: Ratings
    parts: list[LayerRecord]
    rows: list[int]

    def spellings(self) -> dict[str, str]:
        """Each label in the way that it is most often written."""
        uses: Counter[str] = Counter()
        for row, count in Counter(self.rows).items():
            for path in self.parts[row].affirmed():
                uses[path] += count
        usual = _usual_spellings(uses)
        if len(set(usual.values())) > MOST_LABELS:
            raise TooLarge(
                f"there are {len(set(usual.values())):,} different labels, and the limit is "
                f"{MOST_LABELS:,}. Round measurements, and check that no text is read as a label."
            )
        return usual


def layers_of(file: RatedFile, level: Level | None, order: Sequence[str] | None) -> list[Layer]:
    """Those in which anything was given. A level is for the scales, or else the first labels."""
    every = list(_by_layer(file))
    said = [one for one in every if any(part.affirmed() for part in one.parts)] or every[:1]
    scales = [one for one in said if one.kind == "scale"]
    if not scales and (order or level not in (None, "nominal")):
        scales = [one for one in said if one.kind == "labels"][:1]
        if not scales:
            raise Refusal("spans have no order. Leave out --level and --order.")
    layers = []
    for one in said:
        if one.kind == "spans":
            layers.append(_spans(one, file))
        elif any(one is scale for scale in scales) and level != "nominal":
            points = (order or one.points) if len(scales) == 1 else (one.points or order)
            layers.append(_scale(one, level or "ordinal", points or ()))
        else:
            layers.append(_labels(one))
    return layers


def slips(layer: Layer) -> Iterator[str]:
    """Notes on labels that look like slips of the hand, and still count as labels."""
    names, seen = layer.codes.tree.names, dict[float | str, str]()
    for name in names:
        key = _point(normalize("NFKC", name).rstrip(".,:!? ") or name)
        if seen.setdefault(key, name) != name:
            yield f"“{seen[key]}” and “{name}” count as different labels."
    words = [name for name in names if as_number(name) is None]
    if words and 2 * len(words) < len(names):
        yield f"“{words[0]}” counts as a label, though most of the others are numbers."


def _by_layer(file: RatedFile) -> Iterator[_Said]:
    names = _usual_spellings(Counter(given.annotator for given in file.answers))
    if len({(given.unit, names[given.annotator]) for given in file.answers}) < len(file.answers):
        # One unit has answers from both Kim and kim, so they are two people.
        names = {name: name for name in names}
    annotators = sorted(set(names.values()), key=lambda name: (name_key(name), name))
    places = {name: place for place, name in enumerate(annotators)}
    distinct: dict[FileAnswer, int] = {}
    table = np.array(
        [
            (unit, places[names[who]], document, distinct.setdefault(answer, len(distinct)))
            for unit, document, who, answer in file.answers
        ],
        dtype=np.int64,
    )

    def said(name: str | None, kind: str, points: Sequence[str], parts: Parts) -> _Said:
        kept = {
            number: part
            for number, part in enumerate(parts)
            if part and (part.labels is not None or part.kind == "spans")
        }
        units, people, documents, answers = table[np.isin(table[:, 3], list(kept))].T
        rows = np.searchsorted(list(kept), answers).tolist()
        ratings = Ratings(units, people, documents)
        return _Said(name, kind, points, annotators, ratings, list(kept.values()), rows)

    yield said(None, "labels", (), [answer.in_first("labels") for answer in distinct])
    if any(answer.spans for answer in distinct):
        yield said(None, "spans", (), [answer.in_first("spans") for answer in distinct])
    for key, layer in file.layers.items():
        parts = [answer.in_further(key) for answer in distinct]
        yield said(layer.name, layer.kind or "labels", layer.points, parts)


def _usual_spellings(uses: Counter[str]) -> dict[str, str]:
    usual: dict[str, str] = {}
    for name in sorted(uses, key=lambda name: (-uses[name], name)):
        usual.setdefault(name_key(name), name)
    return {name: usual[name_key(name)] for name in uses}


def _labels(said: _Said) -> Layer:
    labels = LabelNumbers(said.spellings().values())
    parents = labels.parents
    verdicts = [
        read_answer(labels.numbers(part.affirmed()), labels.numbers(part.not_asked), parents)
        for part in said.parts
    ]
    multiple = any(len(finest(verdict.yes, parents)) > 1 for verdict in verdicts)
    tree = LabelTree(tuple(labels.names), tuple(parents.values()), multiple)
    return Layer(said.name, said.kind, said.annotators, said.ratings, _codes(said, verdicts, tree))


def _scale(said: _Said, level: Level, points: Sequence[str]) -> Layer:
    used = sorted(set(said.spellings().values()), key=lambda name: (len(name), name))
    if points:
        if len(set(map(_point, points))) < len(points):
            raise Refusal("the scale lists a point twice.")
        if strays := [name for name in used if _point(name) not in set(map(_point, points))]:
            raise Refusal(
                f"“{strays[0]}” is not among the scale's points, {', '.join(points)}. List them "
                "all with --order, lowest first, or name it with --missing."
            )
    elif words := [name for name in used if as_number(name) is None]:
        raise Refusal(
            f"the {level} level needs an order, and “{words[0]}” is not a number. List the points "
            f"with --order, lowest first. The file has: {', '.join(used[:20])}."
        )
    else:
        shortest = {_point(name): name for name in reversed(used)}
        points = [shortest[number] for number in sorted(shortest)]
    places = {_point(name): place for place, name in enumerate(points)}
    verdicts = []
    for part in said.parts:
        yes = frozenset(places[_point(name)] for name in part.affirmed())
        if len(yes) > 1:
            raise Refusal(
                f"one answer is “{'; '.join(part.affirmed())}”, but on a scale each has one point."
            )
        unknown = {places[key] for name in part.not_asked if (key := _point(name)) in places}
        # An answer without a point has no place on the scale.
        verdicts.append(Verdict(yes, frozenset(unknown if yes else places.values()) - yes))
    codes = _codes(said, verdicts, LabelTree(tuple(points), (None,) * len(points), False))
    return Layer(said.name, "scale", said.annotators, said.ratings, codes, level)


def _point(name: str) -> float | str:
    number = as_number(name)
    return name_key(name) if number is None else number


def _codes(said: _Said, verdicts: list[Verdict], tree: LabelTree) -> Codes:
    table = to_targets(verdicts, range(len(tree.names)))
    return Codes(table, np.array(said.rows, dtype=np.int64), tree)


def _spans(said: _Said, file: RatedFile) -> Layer:
    spellings = said.spellings()
    labels = LabelNumbers(spellings.values())
    tree = LabelTree(tuple(labels.names), tuple(labels.parents.values()), True)
    verdicts: list[SpanVerdict] = []
    for part in said.parts:
        spans = {(start, end, labels.of_path[spellings[path]]) for start, end, path in part.spans}
        verdicts.append((spans, labels.numbers(part.not_asked) - {span[2] for span in spans}))
    answers = [verdicts[row] for row in said.rows]
    tokens = as_tokens(said.ratings, answers, file.texts, tree)
    return Layer(said.name, "spans", said.annotators, *tokens, spans=(said.ratings, answers))
