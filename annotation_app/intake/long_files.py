"""Gathers files of any length, without holding all of their documents at once."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from annotation_app.formats import Record, Split
from annotation_app.intake.answers import FileAnswer
from annotation_app.intake.documents import FileDocument, Intake, gather, gather_in_parts

RECORDS_HELD = 130_000
"""Shorter files are read only once."""


@dataclass(frozen=True)
class Checked:
    """Files in which no record has a fault."""

    intake: Intake
    """It knows every answer and layer, and need not hold any document."""
    count: int
    documents: Iterable[FileDocument]


def checked(read: Callable[[], Iterable[Record]], split: Split) -> Checked:
    """`read` starts from the beginning each time that it is called."""
    names, earlier = [], list[FileAnswer]()
    for part in gather_in_parts(read(), split, RECORDS_HELD):
        names.append(np.array([hash(each.name) for each in part.documents], dtype=np.int64))
        if len(names) == 1 and part.is_last:
            return Checked(part, len(part.documents), part.documents)
        earlier = replace(part, earlier_answers=earlier).distinct_answers()
        part.documents.clear()
    every = np.concatenate(names)
    if len(np.unique(every)) < len(every):
        # A document's records lie far apart, as in one file for each annotator.
        whole = gather(read(), split)
        return Checked(whole, len(whole.documents), whole.documents)
    parts = gather_in_parts(read(), split, RECORDS_HELD // 10)
    documents = (document for each in parts for document in each.documents)
    return Checked(replace(part, earlier_answers=earlier), len(every), documents)
