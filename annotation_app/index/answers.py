"""Every annotation of a project, a row each, in the order in which they were saved."""

from dataclasses import dataclass, replace
from functools import reduce
from operator import add
from typing import Any, NamedTuple

import numpy as np
from django.db.models import (
    Case,
    F,
    IntegerField,
    Q,
    QuerySet,
    TextField,
    When,
)
from django.db.models.functions import Cast, Coalesce
from numpy.typing import NDArray

from annotation_app.database import Slot, prepared
from annotation_app.index.units import Mask
from annotation_app.models import QUEUED, TESTS, Annotation, Project, Purpose, State


class Content(NamedTuple):
    """An answer's JSON text and schema version. Equal contents are decoded and judged once."""

    text: str
    version: int


TEST_CODES = {purpose.value: code for code, purpose in enumerate(TESTS, 1)}
"""In the column `test`, which is 0 for real work."""

_FLAGS = {
    # Any change of state without a new revision raises the project's `answers_version`.
    "answered": Q(assignment__state=State.ANSWERED),
    "skipped": Q(assignment__state=State.SKIPPED),
    "check": Q(assignment__purpose=Purpose.CHECK),
    "queued": Q(assignment__origin__in=QUEUED),
    "imported": Q(assignment__source__isnull=False),
    "suggested": Q(assignment__suggestion__isnull=False),
    # These are about the revision itself.
    "passed_over": Q(skipped=True),
    "flagged": Q(flagged=True),
    "commented": ~Q(comment=""),
    "blind": Q(blind=True),
    "filled_in": Q(as_suggested__isnull=False),
    "as_suggested": Q(as_suggested=True),
}
_TEST_SHIFT = len(_FLAGS)
# As the bits of one number, since a Python object for each would double the time of loading.
_BITS = reduce(
    add,
    (Case(When(test, then=1 << bit), default=0) for bit, test in enumerate(_FLAGS.values())),
    Case(
        *(When(assignment__purpose=use, then=n << _TEST_SHIFT) for use, n in TEST_CODES.items()),
        default=0,
    ),
)
_NUMBERS: dict[str, Any] = {
    "id": F("id"),
    "assignment": F("assignment"),
    "unit": F("assignment__unit"),
    "annotator": F("assignment__annotator"),
    "bulk_edit": Coalesce("bulk_edit", 0, output_field=IntegerField()),
    "guideline": F("guideline_version"),
    "seconds": Coalesce("seconds", 0.0),
    "bits": _BITS,
}
_ROW = np.dtype(
    [("text", object), ("version", np.int64)]
    + [(name, np.float64 if name == "seconds" else np.int64) for name in _NUMBERS]
)


@prepared
def _annotations() -> QuerySet[Annotation, tuple[Any, ...]]:
    visible = Q(assignment__source=None) | Q(assignment__source__stratum__isnull=False)
    # Adding 0 keeps the database from going through all of the project's assignments.
    annotations = Annotation.objects.alias(project=F("assignment__project") + 0).filter(
        visible, project=Slot("project"), id__gt=Slot("after"), id__lte=Slot("last")
    )
    text = Cast("answer", TextField())
    return annotations.order_by("id").values_list(text, "schema_version", *_NUMBERS.values())


@dataclass(frozen=True)
class AnswerIndex:
    project: int
    version: int
    last: int
    columns: dict[str, NDArray[Any]]
    """Those above, `content`, which is a place in `contents`, and `latest` among revisions."""
    contents: list[Content]
    """Only ever added to, and shared with the later states of this index."""
    places: dict[tuple[str, int], int]
    derived: dict[Any, Any]
    """What callers have worked out from `contents`, and extend as it grows."""

    @classmethod
    def empty(cls, project: Project, version: int) -> "AnswerIndex":
        index = cls(project.id, version, 0, {}, [], {}, {})
        return replace(index, columns=index._columns([]))

    def __getitem__(self, column: str) -> NDArray[Any]:
        return self.columns[column]

    def counted(self) -> Mask:
        return np.asarray(self["latest"] & (self["answered"] | self["skipped"]))

    def last_of_each(self, among: Mask) -> Mask:
        """Of each assignment's revisions among these, the last."""
        rows = np.flatnonzero(among)
        last = np.zeros(len(among), dtype=np.bool_)
        if self["latest"][rows].all():
            return among
        last[rows[~np.unique(self["assignment"][rows[::-1]], return_index=True)[1]]] = True
        return last

    def through(self, last: int) -> "AnswerIndex":
        """With the annotations up to this id. A project's are committed in the order of theirs."""
        if last <= self.last:
            return self
        new = self._columns(
            _annotations().raw_rows(project=self.project, after=self.last, last=last)
        )
        if not len(new["id"]):
            return replace(self, last=last)
        old = self.columns | {
            "latest": self["latest"] & ~np.isin(self["assignment"], new["assignment"])
        }
        return replace(self, last=last, columns={n: np.append(old[n], new[n]) for n in old})

    def _columns(self, rows: list[tuple[Any, ...]]) -> dict[str, NDArray[Any]]:
        table = np.array(rows, dtype=_ROW)
        found: dict[str, NDArray[Any]] = {name: table[name] for name in _NUMBERS}
        bits = found.pop("bits")
        found |= {name: bits & (1 << bit) > 0 for bit, name in enumerate(_FLAGS)}
        found["test"] = (bits >> _TEST_SHIFT).astype(np.int8)
        found["content"] = np.array([self._place(row[:2]) for row in rows], dtype=np.int64)
        found["latest"] = np.zeros(len(rows), dtype=np.bool_)
        found["latest"][~np.unique(found["assignment"][::-1], return_index=True)[1]] = True
        return found

    def _place(self, content: tuple[str, int]) -> int:
        if content not in self.places:
            self.places[content] = len(self.contents)
            self.contents.append(Content(*content))
        return self.places[content]
