"""What the answers in the index hold. Each distinct answer is decoded once in a process."""

import json
from collections.abc import Iterable

import numpy as np

from annotation_app.codebook import Codebook
from annotation_app.index import Index, Mask
from annotation_app.layers import KINDS
from annotation_app.models import Layer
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


def differing(index: Index, annotations: Mask, codebook: Codebook) -> Mask:
    """The units whose complete answers, among these annotations, are not all the same."""
    answers = index.answers
    complete = annotations & answers["answered"] & ~answers["check"]
    rows, contents = index.rows[complete], answers["content"][complete]
    # What is stored differently may say the same: under two schema versions, or after a merge.
    doubtful = _varying(rows, contents, len(index.units))[rows]
    distinct, which = np.unique(contents[doubtful], return_inverse=True)
    version, meanings = answers.derived.get("meanings", (0, {}))
    if version != codebook.version:
        meanings = {}
        answers.derived["meanings"] = (codebook.version, meanings)
    for place in distinct.tolist():
        if place not in meanings:
            today = for_client(json.loads(answers.contents[place].text), codebook)
            meanings[place] = hash(json.dumps(today))
    said = np.array([meanings[place] for place in distinct.tolist()], dtype=np.int64)
    return _varying(rows[doubtful], said[which], len(index.units))


def _varying(rows: Indices, values: Indices, size: int) -> Mask:
    """The rows that have more than one value."""
    one, found = np.zeros(size, dtype=np.int64), np.zeros(size, dtype=np.bool_)
    one[rows] = values
    found[rows[one[rows] != values]] = True
    return found
