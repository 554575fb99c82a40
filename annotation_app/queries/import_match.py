"""How the layers and labels of an import's files fit the project's. Used before any write."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial

from annotation_app.codebook import Codebook, LayerLabels
from annotation_app.errors import Refusal
from annotation_app.formats.label_paths import clean_name, join_path, name_key, split_path
from annotation_app.formats.limits import MAX_LAYERS, checked_name
from annotation_app.formats.records import LayerRecord, Paths
from annotation_app.intake import FileAnswer, FileLayer, Intake
from annotation_app.intake.layers import described, fits
from annotation_app.layers import form_of
from annotation_app.models import Layer

Name = tuple[str, str | None]
"""A move, and a step under it or None."""
Part = Callable[[FileAnswer], LayerRecord | None]


@dataclass
class LabelMatch:
    """The label paths that a file uses in one layer."""

    known: dict[str, int] = field(default_factory=dict)
    new: dict[str, Name] = field(default_factory=dict)
    added: list[Name] = field(default_factory=list)
    """The labels that the new paths call for: each once, and a new step's new move too."""


class LayerMatch:
    """One layer that the files answer. A layer that the project lacks has no id yet."""

    def __init__(
        self, layer: LayerLabels, part: Part, answers: list[FileAnswer], given: FileLayer | None
    ) -> None:
        self.layer, self.part, self.is_further = layer, part, given is not None
        self.points = given.points if given else ()
        parts = list(dict.fromkeys(filter(None, map(part, answers))))
        used = (path for one in parts for path in (*one.affirmed(), *one.rejected))
        self.labels = match_paths([*self.points, *used], layer)
        self.left_open = {path for one in parts for path in one.not_asked}
        self.widens = (
            form_of(layer) == "labels"
            and not layer.multiple
            and any(_are_several(one.affirmed()) for one in parts)
        )
        if given and form_of(layer) == "scale" and self.labels.new:
            self._require_an_order(given)

    def new_paths(self) -> list[str]:
        prefix = f"{self.layer.name}: " if self.is_further else ""
        return [prefix + join_path(*name) for name in self.labels.added]

    def _require_an_order(self, given: FileLayer) -> None:
        placed = {self.labels.new.get(point) for point in self.points}
        if lost := [move for move, step in self.labels.added if (move, step) not in placed]:
            raise Refusal(
                f"“{lost[0]}” has no place on the scale “{given.name}”. Correct it, or list all "
                f"the points, lowest first, under “scales” (in a table, “layers.{given.name}"
                ".points”)."
            )
        known = [self.labels.known[point] for point in self.points if point in self.labels.known]
        if known != self.layer.in_order(known):
            raise Refusal(
                f"{given.place}: the scale “{given.name}” has another order than the project's, "
                "so its new points have no clear place. Add them to the project first."
            )


def match_layers(intake: Intake, codebook: Codebook) -> list[LayerMatch]:
    answers = intake.distinct_answers()
    matches = [
        LayerMatch(codebook.of_kind(kind), partial(FileAnswer.in_first, kind=kind), answers, None)
        for kind in _first_kinds(answers)
    ]
    by_key = {name_key(layer.name): layer for layer in reversed(codebook.every_layer)}
    for key, given in intake.layers.items():
        layer = by_key.get(key) or LayerLabels(
            Layer(name=given.name, kind=given.kind or "labels"), ()
        )
        if not fits(given.kind, form_of(layer)):
            raise Refusal(
                f"{given.place}: “{given.name}” is {described(given.kind)} here, but "
                f"{described(form_of(layer))} in the project. Rename one of the two."
            )
        if any(match.layer is layer for match in matches):
            raise Refusal(
                f"{given.place}: “{given.name}” is the name of the project's first layer of "
                f"{layer.kind}, which takes the file's own “{layer.kind}”. Rename one of the two."
            )
        matches.append(LayerMatch(layer, partial(FileAnswer.in_further, key=key), answers, given))
    if (count := len(codebook.every_layer) + len(new_layers(matches))) > MAX_LAYERS:
        raise Refusal(
            f"The project would have {count} layers, and can have {MAX_LAYERS} at most, counting "
            "its first two. Remove some from the file."
        )
    return matches


def new_layers(matches: list[LayerMatch]) -> list[dict[str, str]]:
    return [{"name": m.layer.name, "kind": m.layer.kind} for m in matches if m.layer.id is None]


def new_paths(matches: list[LayerMatch]) -> list[str]:
    return [path for match in matches for path in match.new_paths()]


def _first_kinds(answers: list[FileAnswer]) -> list[str]:
    spans = any(answer.spans for answer in answers)
    labels = any(a.first and (a.first.affirmed() or a.first.rejected) for a in answers)
    # A file about other layers marks its units as answered with an empty list, and means no more.
    elsewhere = spans or any(answer.layers for answer in answers)
    return ["labels"] * (labels or not elsewhere) + ["spans"] * spans


def _are_several(paths: Paths) -> bool:
    """Not counting a move beside its own step."""
    if len(paths) < 2:
        return False
    names = {tuple(name_key(n or "") for n in split_path(path)) for path in paths}
    return len(names - {(move, "") for move, step in names if step}) > 1


def _name(path: str, layer: LayerLabels) -> Name:
    move, step = split_path(path)
    # A scale has no steps, so `N/A` is one point.
    flat = step and form_of(layer) == "scale"
    return (checked_name(clean_name(path), "point"), None) if flat else (move, step)


def match_paths(paths: Iterable[str], layer: LayerLabels) -> LabelMatch:
    """Letter case and spacing do not matter, and a step may go without its move if it is unique."""
    by_name: dict[Name, int] = {}
    steps: dict[str, list[int]] = {}
    for label in layer.labels.values():
        if label.parent_id is None:
            by_name[name_key(label.name), None] = label.id
        else:
            move = layer.labels[label.parent_id]
            by_name[name_key(move.name), name_key(label.name)] = label.id
            steps.setdefault(name_key(label.name), []).append(label.id)

    match = LabelMatch()
    spellings: dict[Name, Name] = {}
    for path in dict.fromkeys(paths):
        move_name, step = _name(path, layer)
        key = (name_key(move_name), step and name_key(step))
        found = by_name.get(key) or by_name.get((name_key(path), None))
        candidates = [found] if found else steps.get(name_key(path), [])
        if len(candidates) > 1:
            raise Refusal(
                f"The label “{path}” could be {' or '.join(layer.named(candidates))}. "
                "Write it as Move/Step."
            )
        if candidates:
            match.known[path] = candidates[0]
        else:
            if (key[0], None) not in by_name:
                spellings.setdefault((key[0], None), (move_name, None))
            match.new[path] = spellings.setdefault(key, (move_name, step))
    match.added = list(spellings.values())
    return match
