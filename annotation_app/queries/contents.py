"""What the answers in the index hold. Each distinct answer is decoded once in a process."""

import json
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from annotation_app.codebook import Codebook, LayerLabels
from annotation_app.index import Content, Index, Mask
from annotation_app.layers import KINDS
from annotation_app.models import Layer
from annotation_app.queries.answers import Interpreter
from annotation_app.queries.assignments import for_client
from ml_service.data import Indices


def with_labels(index: Index, stored_ids: Iterable[int]) -> Mask:
    """The annotations that give one of these labels, in any layer."""
    answers, count = index.answers, len(index.answers.contents)
    read, by_label = answers.derived.get("labels", (0, {}))
    if read < count:
        layers = Layer.objects.filter(project=answers.project).values_list("id", "kind")
        kinds = {str(layer): KINDS[kind] for layer, kind in layers}
        for place in range(read, count):
            for key, value in json.loads(answers.contents[place].text).items():
                for label in kinds[key].labels_in(value) if key in kinds else ():
                    by_label.setdefault(label, []).append(place)
        answers.derived["labels"] = (count, by_label)
    places = [place for label in stored_ids for place in by_label.get(label, ())]
    return np.isin(answers["content"], places)


def interpreter_of(index: Index, codebook: Codebook) -> Interpreter:
    """One that has kept its readings from earlier requests."""
    interpreter: Interpreter = remembered(
        index, codebook, "readings", lambda: Interpreter(codebook)
    )
    return interpreter


def remembered(index: Index, codebook: Codebook, name: str, make: Callable[[], Any]) -> Any:
    """What holds for the stored answers until the schema changes."""
    version, kept = index.answers.derived.get(name, (0, None))
    if version != codebook.version:
        kept = make()
        index.answers.derived[name] = (codebook.version, kept)
    return kept


def likenesses(
    index: Index, codebook: Codebook, given: Content, right: Content
) -> list[float | None]:
    """In each layer that both answer."""
    read = interpreter_of(index, codebook).read
    sides = zip(codebook.layers, read(given), read(right), strict=True)
    return [KINDS[layer.kind].likeness(a, b, layer) for layer, a, b in sides if a and b]


def likeness(index: Index, codebook: Codebook, given: Content, right: Content) -> float | None:
    """The mean over the layers that can be scored, if there are any."""
    each = [score for score in likenesses(index, codebook, given, right) if score is not None]
    return sum(each) / len(each) if each else None


def differing(index: Index, annotations: Mask, codebook: Codebook) -> Mask:
    """The units whose complete answers, among these annotations, are not all the same."""
    answers = index.answers
    complete = annotations & answers["answered"] & ~answers["check"]
    rows, contents = index.rows[complete], answers["content"][complete]
    # What is stored differently may say the same: under two schema versions, or after a merge.
    doubtful = varying(rows, contents, len(index.units))[rows]
    distinct, which = np.unique(contents[doubtful], return_inverse=True)
    meanings = remembered(index, codebook, "meanings", dict)
    for place in distinct.tolist():
        if place not in meanings:
            today = for_client(json.loads(answers.contents[place].text), codebook)
            meanings[place] = hash(json.dumps(today))
    said = np.array([meanings[place] for place in distinct.tolist()], dtype=np.int64)
    return varying(rows[doubtful], said[which], len(index.units))


def marks_of(
    index: Index, codebook: Codebook, layer: LayerLabels, label: int, annotations: Mask
) -> Indices:
    """A number for each annotation, equal where two say the same about the label and its steps."""
    contents, which = np.unique(index.answers["content"][annotations], return_inverse=True)
    read, place = interpreter_of(index, codebook).read, codebook.layers.index(layer)
    family, kinds, numbers = layer.family(label), dict[Any, int](), []
    for content in contents.tolist():
        reading = read(index.answers.contents[content])[place]
        marks = KINDS[layer.kind].marks(reading) if reading else ()
        # A step's span is its move's too, and a step of the whole unit implies its move.
        said = frozenset(mark[:2] for mark in marks if mark[2] in family)
        numbers.append(kinds.setdefault(said, len(kinds)))
    return np.array(numbers, dtype=np.int64)[which]


def varying(rows: Indices, values: Indices, size: int) -> Mask:
    """The rows that have more than one value."""
    one, found = np.zeros(size, dtype=np.int64), np.zeros(size, dtype=np.bool_)
    one[rows] = values
    found[rows[one[rows] != values]] = True
    return found
